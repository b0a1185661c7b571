package dev.reprise.engine.inspect.scene;

import dev.reprise.engine.meaning.MessageFields;
import dev.reprise.engine.meaning.Times;
import dev.reprise.mcap.container.Frame;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.function.Function;
import java.util.function.IntFunction;

/** The markers of one topic that are alive at a time. Moving forward reads only the new frames. */
final class MarkerBoard {
  /** After a jump, markers that were last sent longer ago than this are not found. */
  static final int MOST_FRAMES_BACK = 500;

  private static final int MOST_BYTES_BACK = 8 << 20;
  private static final int MOST_MARKERS = 20_000;
  private static final int DELETE = 2;
  private static final int DELETE_ALL = 3;

  private record Key(String namespace, long id) {}

  private record Marker(Drawing drawing, long untilNs) {}

  private final SequencedMap<Key, Marker> markers = new LinkedHashMap<>();
  private int nextIndex;
  private boolean complete = true;

  /** Takes in the frames up to and with this one. */
  void moveTo(int frameIndex, IntFunction<Frame> frames, Function<Frame, MessageFields> decode) {
    int wanted = frameIndex + 1 < nextIndex ? 0 : nextIndex;
    Deque<Frame> unread = new ArrayDeque<>();
    int first = frameIndex + 1;
    for (long bytes = 0;
        first > wanted && unread.size() < MOST_FRAMES_BACK && bytes < MOST_BYTES_BACK; ) {
      unread.addFirst(frames.apply(--first));
      bytes += unread.getFirst().data().byteSize();
    }
    if (first != nextIndex) {
      markers.clear();
      complete = first == 0;
    }
    nextIndex = first;
    for (Frame frame : unread) {
      nextIndex++;
      MessageFields message = decode.apply(frame);
      for (MessageFields marker :
          message.has("action") ? List.of(message) : message.messages("markers")) {
        apply(marker, frame.logTimeNs());
      }
    }
  }

  List<Drawing> aliveAt(long logTimeNs) {
    return markers.values().stream()
        .filter(marker -> logTimeNs < marker.untilNs())
        .map(Marker::drawing)
        .toList();
  }

  /** Whether no older marker can be missing. */
  boolean isComplete() {
    return complete;
  }

  private void apply(MessageFields marker, long logTimeNs) {
    Key key = new Key(marker.text("ns"), marker.whole("id"));
    markers.remove(key);
    if (marker.whole("action") == DELETE_ALL) {
      markers.clear();
      complete = true;
    } else if (marker.whole("action") != DELETE) {
      long lifetimeNs = Times.nanoseconds(marker.message().get("lifetime")).orElse(0);
      markers.put(
          key,
          new Marker(
              MarkerShapes.of(marker), lifetimeNs > 0 ? logTimeNs + lifetimeNs : Long.MAX_VALUE));
      if (markers.size() > MOST_MARKERS) {
        markers.pollFirstEntry();
        complete = false;
      }
    }
  }
}

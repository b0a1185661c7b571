package dev.reprise.engine.recording.cerulion;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.encoding.value.Bits;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * One piece of a node's checkpoint, from {@link #TOPIC}. How the state itself is encoded is not
 * published.
 *
 * @param rank 0 in the kinds that do not say
 * @param skipReason empty unless the kind is {@link Kind#SKIPPED}
 */
public record StateRecord(
    long step, int rank, int node, int part, Kind kind, int lengthBytes, String skipReason) {
  public static final String TOPIC = "__cerulion/state";

  private static final int BYTES = 512;
  private static final int HEADER_BYTES = 32;
  private static final int RANKED_HEADER_BYTES = 40;

  /** In the order of their codes, which run from 1 and again, with a rank, from 4. */
  public enum Kind {
    CHUNK,
    FINAL_CHUNK,
    SKIPPED
  }

  /** Empty for anything that is not such a record. */
  public static Optional<StateRecord> decode(MemorySegment data) {
    List<Kind> kinds = List.of(Kind.values());
    int code = data.byteSize() == BYTES ? data.get(Bits.INT_LE, 24) : 0;
    if (code < 1 || code > 2 * kinds.size()) {
      return Optional.empty();
    }
    boolean ranked = code > kinds.size();
    int dataOffset = ranked ? RANKED_HEADER_BYTES : HEADER_BYTES;
    int lengthBytes = data.get(Bits.INT_LE, 28);
    if (lengthBytes < 0 || lengthBytes > BYTES - dataOffset) {
      return Optional.empty();
    }
    Kind kind = kinds.get((code - 1) % kinds.size());
    String skipReason =
        kind == Kind.SKIPPED && lengthBytes > Integer.BYTES
            ? new String(
                data.asSlice(dataOffset + Integer.BYTES, lengthBytes - Integer.BYTES)
                    .toArray(ValueLayout.JAVA_BYTE),
                UTF_8)
            : "";
    return Optional.of(
        new StateRecord(
            data.get(Bits.LONG_LE, 8),
            ranked ? data.get(Bits.INT_LE, HEADER_BYTES) : 0,
            data.get(Bits.INT_LE, 16),
            data.get(Bits.INT_LE, 20),
            kind,
            lengthBytes,
            skipReason));
  }

  /** The steps after which some node's state was stored to its end. */
  public static SortedSet<Long> checkpointSteps(Recording recording) {
    SortedSet<Long> steps = new TreeSet<>();
    try (FrameCursor frames =
        recording.read(FrameOrder.FILE, channel -> channel.topic().equals(TOPIC))) {
      for (Frame frame = frames.next(); frame != null; frame = frames.next()) {
        decode(frame.data())
            .filter(state -> state.kind() == Kind.FINAL_CHUNK)
            .ifPresent(state -> steps.add(state.step()));
      }
    }
    return steps;
  }
}

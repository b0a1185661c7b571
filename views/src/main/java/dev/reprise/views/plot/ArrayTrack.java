package dev.reprise.views.plot;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.text.Phrases;
import dev.reprise.engine.compare.measure.Elements;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.mcap.encoding.value.DecodedFrame;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.encoding.value.Values;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.FrameScan;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.Requests;
import dev.reprise.views.model.TopicLane;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** One plotted field, read over an array's index in the frame at the cursor. */
final class ArrayTrack {
  private static final int MAX_ELEMENTS = 1_000_000;

  private final Requests requests;
  private final Runnable changed;
  private Plotted plotted = Plotted.NOTHING;
  private List<?> asked = List.of();

  ArrayTrack(Executor background, Executor ui, Runnable changed) {
    this.changed = changed;
    requests = new Requests(background, ui);
  }

  Plotted plotted() {
    return plotted;
  }

  void discard() {
    var _ = requests.next();
    asked = List.of();
    plotted = Plotted.NOTHING;
  }

  /**
   * The last frame stays in view until this one has been read.
   *
   * @param inElement the path from each element to what is plotted
   */
  void load(Inspection inspection, EventRef event, Field array, String inElement) {
    List<?> wanted = List.of(event, array, inElement);
    if (wanted.equals(asked) || !(event.lane() instanceof TopicLane lane)) {
      return;
    }
    asked = wanted;
    int partner = lane.partner(event.side(), event.index());
    Map<Side, Supplier<DecodedFrame>> frames = new EnumMap<>(Side.class);
    for (Side side : Side.values()) {
      int index = side == event.side() ? event.index() : partner;
      IndexedRecording run = inspection.run(side);
      if (index >= 0 && run != null) {
        long locator = lane.locator(side, index);
        frames.put(side, () -> FrameScan.decodeAt(run, locator));
      }
    }
    // Elements that pair by key or by distance have no difference at an index.
    boolean byPosition =
        partner >= 0 && inspection.arrayKeys(lane.name()).matching().arrays().isEmpty();
    requests
        .next()
        .run(
            () -> read(array, inElement, frames, byPosition),
            this::show,
            why -> show(Plotted.nothing(why)));
  }

  private void show(Plotted read) {
    plotted = read;
    changed.run();
  }

  private static Plotted read(
      Field array, String inElement, Map<Side, Supplier<DecodedFrame>> frames, boolean byPosition) {
    Map<Side, Numbers> runs = new EnumMap<>(Side.class);
    for (Side side : Side.values()) {
      Supplier<DecodedFrame> frame = frames.get(side);
      Value elements = frame == null ? null : array.find(frame.get());
      int size = elements != null && Elements.isArray(elements) ? Elements.size(elements) : 0;
      if (size > MAX_ELEMENTS) {
        return Plotted.nothing(
            String.format(
                Locale.ROOT, "The array has %,d elements; the limit is %,d.", size, MAX_ELEMENTS));
      }
      Numbers numbers = new Numbers(size);
      for (int index = 0; elements != null && index < size; index++) {
        Value element = Elements.get(elements, index);
        if (!numbers.add(
            IndexAxis.positionOf(index),
            element instanceof Value.Struct message ? Values.find(message, inElement) : element)) {
          break;
        }
      }
      runs.put(side, numbers);
    }
    Numbers baseline = requireNonNull(runs.get(Side.BASELINE));
    Numbers candidate = requireNonNull(runs.get(Side.CANDIDATE));
    return Plotted.of(
        new Field(array.topic(), Phrases.join(".", array.path() + "[]", inElement)),
        baseline,
        candidate,
        IntStream.range(0, byPosition ? baseline.size() : 0)
            .map(index -> index < candidate.size() ? index : -1)
            .toArray(),
        "In this frame the array holds no number.");
  }
}

package dev.reprise.views.search;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.TopicLane;
import java.util.BitSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The frames of one topic in one run that match. It takes a bit for each frame, however many do.
 *
 * @param path of the first value that matched
 * @param frames must not be changed
 */
record Matches(String topic, Side side, String path, BitSet frames) {
  /** Matching frames that follow one another. */
  record Stretch(int first, int last) {}

  boolean isOn(EventRef event) {
    return event.side() == side
        && event.lane() instanceof TopicLane
        && event.lane().name().equals(topic);
  }

  Stream<Stretch> stretches() {
    return IntStream.iterate(
            frames.nextSetBit(0),
            first -> first >= 0,
            first -> frames.nextSetBit(frames.nextClearBit(first)))
        .mapToObj(first -> new Stretch(first, frames.nextClearBit(first) - 1));
  }

  /** Where the next (1) or the previous (-1) stretch starts, from a frame; or -1. */
  int stretchBeside(int frame, int direction) {
    if (direction > 0) {
      return frames.nextSetBit(frame < 0 ? 0 : frames.nextClearBit(frame));
    }
    int last = frames.previousSetBit(Math.max(0, frame) - 1);
    return last < 0 ? -1 : frames.previousClearBit(last) + 1;
  }
}

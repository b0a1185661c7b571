package dev.reprise.engine.recording.index;

import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * Where a topic fell silent for much longer than it usually does.
 *
 * @param usualPeriodNs nine in ten intervals are no longer, so bursts do not count as gaps; 0 if
 *     unknown
 * @param after the frames that a gap follows; it must not be changed
 */
public record Gaps(long usualPeriodNs, BitSet after) {
  public static final Gaps NONE = new Gaps(0, new BitSet());

  private static final int SAMPLES = 1009;

  /** Evenly spread single samples could keep missing the pauses between bursts. */
  private static final int NEIGHBOURS = 64;

  private static final int LEAST_INTERVALS = 3;
  private static final double USUAL_SHARE = 0.9;
  private static final double PERIODS_IN_A_GAP = 2.5;

  static Gaps of(Events frames) {
    // Frames stamped zero came before the clock started, and say nothing of the rate.
    int first = frames.firstAtOrAfter(1);
    int intervals = frames.size() - 1 - first;
    int samples = Math.min(SAMPLES, intervals);
    long[] sorted =
        IntStream.range(0, samples)
            .map(
                sample ->
                    first
                        + (int) ((long) (sample - sample % NEIGHBOURS) * intervals / samples)
                        + sample % NEIGHBOURS)
            .mapToLong(index -> frames.timeNs(index + 1) - frames.timeNs(index))
            .filter(intervalNs -> intervalNs > 0)
            .sorted()
            .toArray();
    BitSet after = new BitSet();
    if (sorted.length < LEAST_INTERVALS) {
      return new Gaps(0, after);
    }
    long usualNs = sorted[(int) (USUAL_SHARE * (sorted.length - 1))];
    long previousNs = frames.timeNs(first);
    for (int index = first + 1; index < frames.size(); index++) {
      long timeNs = frames.timeNs(index);
      if (timeNs - previousNs > PERIODS_IN_A_GAP * usualNs) {
        after.set(index - 1);
      }
      previousNs = timeNs;
    }
    return new Gaps(usualNs, after);
  }
}

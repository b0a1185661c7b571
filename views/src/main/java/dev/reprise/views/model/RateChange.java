package dev.reprise.views.model;

import dev.reprise.engine.recording.index.Events;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One run has fewer events than the other because they come at another rate, not because it ends
 * early.
 *
 * @param fromIndex the first position at which the two runs' times differ
 */
public record RateChange(long baselinePeriodNs, long candidatePeriodNs, int fromIndex) {
  private static final int SAMPLES = 255;
  private static final double LEAST_SHARE = 0.005;

  /** Both are on one clock. Null where the rate is the same, as it is around a dropout. */
  static @Nullable RateChange between(Events baseline, Events candidate) {
    Events fewer = baseline.size() < candidate.size() ? baseline : candidate;
    Events more = baseline.size() < candidate.size() ? candidate : baseline;
    if (fewer.size() < 2 || fewer.size() == more.size()) {
      return null;
    }
    long slowNs = meanPeriodNs(fewer);
    long fastNs = meanPeriodNs(more);
    boolean endsEarly = fewer.timeNs(fewer.size() - 1) < more.timeNs(more.size() - 1) - 2 * slowNs;
    if (endsEarly
        || !isSlower(slowNs, fastNs)
        || !isSlower(medianPeriodNs(fewer), medianPeriodNs(more))) {
      return null;
    }
    int from = 0;
    while (from < fewer.size() && fewer.timeNs(from) == more.timeNs(from)) {
      from++;
    }
    return new RateChange(meanPeriodNs(baseline), meanPeriodNs(candidate), from);
  }

  /** 0 for fewer than two events. */
  public static long meanPeriodNs(Events events) {
    return events.size() < 2
        ? 0
        : (events.timeNs(events.size() - 1) - events.timeNs(0)) / (events.size() - 1);
  }

  /** Such as "every 20 ms instead of 10 ms". */
  public String describe() {
    return "every "
        + Wording.duration(candidatePeriodNs)
        + " instead of "
        + Wording.duration(baselinePeriodNs);
  }

  private static boolean isSlower(long periodNs, long otherNs) {
    return periodNs > otherNs * (1 + LEAST_SHARE);
  }

  private static long medianPeriodNs(Events events) {
    int intervals = events.size() - 1;
    int samples = Math.min(SAMPLES, intervals);
    return IntStream.range(0, samples)
        .map(sample -> (int) ((long) sample * intervals / samples))
        .mapToLong(index -> events.timeNs(index + 1) - events.timeNs(index))
        .sorted()
        .toArray()[samples / 2];
  }
}

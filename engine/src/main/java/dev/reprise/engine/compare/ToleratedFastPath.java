package dev.reprise.engine.compare;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.compare.measure.FrameMeasurer;
import dev.reprise.engine.compare.measure.NumberErrors;
import dev.reprise.mcap.container.Frame;
import org.jspecify.annotations.Nullable;

/**
 * Judges a pair that differs only in tolerated numbers without decoding it, using the layout of an
 * earlier pair. It never changes the verdict.
 */
final class ToleratedFastPath {
  /** Learning a shape is costly, so it is tried only once in this many misses. */
  private static final int MISSES_PER_ATTEMPT = 64;

  private final String topic;
  private final FrameMeasurer measurer;
  private final NumberErrors.Sink sink;
  private int misses;
  private @Nullable NumberErrors latest;

  ToleratedFastPath(String topic, FrameMeasurer measurer, NumberErrors.Sink sink) {
    this.topic = topic;
    this.measurer = measurer;
    this.sink = sink;
  }

  enum Outcome {
    EQUAL,
    TOLERATED,
    /** The pair must be measured in full. */
    UNSETTLED
  }

  /** Those of the pair that was just tolerated. */
  NumberErrors errors() {
    return requireNonNull(latest);
  }

  Outcome settle(Frame baseline, long baselineIndex, Frame candidate, boolean samePlace) {
    NumberErrors errors = measurer.measureNumbers(baseline, candidate, samePlace);
    if (errors == null
        && !measurer.isUnremarkable(baseline, candidate)
        && misses++ % MISSES_PER_ATTEMPT == 0) {
      measurer.learnShape(baseline, candidate);
    }
    if (errors == null) {
      return Outcome.UNSETTLED;
    }
    latest = errors;
    if (errors.differingCount() == 0) {
      return Outcome.EQUAL;
    }
    return sink.absorb(topic, baselineIndex, errors) ? Outcome.TOLERATED : Outcome.UNSETTLED;
  }
}

package dev.reprise.views.model;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.recording.index.Events;
import org.jspecify.annotations.Nullable;

/** A topic or a node in both runs. It is valid until the {@link Inspection} replaces its lanes. */
public sealed interface Lane permits TopicLane, NodeLane {
  String name();

  /** What one of its events is called. */
  default String eventName() {
    return "frame";
  }

  /** On the baseline's clock. */
  Events events(Side side);

  /** The worst mark among the events {@code [from, to)}, in constant time. */
  @Nullable Mark markIn(Side side, int from, int to);

  /** Null unless the candidate fails by running at another rate. */
  @Nullable RateChange rateChange();

  /** The worst mark in either run. */
  default @Nullable Mark mark() {
    Mark baseline = markIn(Side.BASELINE, 0, events(Side.BASELINE).size());
    Mark candidate = markIn(Side.CANDIDATE, 0, events(Side.CANDIDATE).size());
    return baseline == null || (!baseline.fails() && candidate != null && candidate.fails())
        ? candidate
        : baseline;
  }

  /** Whether any event of either run has the mark. */
  default boolean has(Mark mark) {
    return mark() == mark;
  }

  /** Whether both stand for the same topic or node, perhaps under different verdicts. */
  default boolean isSameAs(Lane other) {
    return getClass() == other.getClass() && name().equals(other.name());
  }
}

package dev.reprise.views.model;

import dev.reprise.engine.index.Events;
import dev.reprise.engine.pair.Side;
import org.jspecify.annotations.Nullable;

/** A topic or a node in both runs. It is valid until the {@link Inspection} replaces its lanes. */
public sealed interface Lane permits TopicLane, NodeLane {
  String name();

  /** On the baseline's clock. */
  Events events(Side side);

  /** The gravest mark among the events {@code [from, to)}, in constant time. */
  @Nullable Mark markIn(Side side, int from, int to);

  /** Whether both stand for the same topic or node, perhaps under different verdicts. */
  default boolean isSameAs(Lane other) {
    return getClass() == other.getClass() && name().equals(other.name());
  }
}

package dev.reprise.engine.compare.metric;

import dev.reprise.engine.meaning.Meaning;

/** A metric that reads several numbers as one thing, and so suits only fields of some meanings. */
public sealed interface CompoundMetric extends Metric
    permits MessageMetric, PackedMetric, TrajectoryMetric {
  /** Whether it can judge a message of this meaning, or for a {@link PackedMetric} its data. */
  boolean suits(Meaning meaning);

  /** What it suits, such as "a quaternion". */
  String subject();

  /**
   * Whether it stands in for the exact comparison of a part of its field.
   *
   * @param part the path within the field; empty for the field itself
   */
  boolean judges(String part);
}

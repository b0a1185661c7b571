package dev.reprise.engine.compare.metric;

import dev.reprise.mcap.encoding.value.Value;

/** A metric on a small message of numbers. In an array of such messages, the worst decides. */
public sealed interface MessageMetric extends CompoundMetric
    permits TimeDifference, RotationAngle, Distance {
  /**
   * NaN where the two are incomparable.
   *
   * @param name the field's own name
   */
  double measure(String name, Value baseline, Value candidate);

  @Override
  default boolean takesNonFinite() {
    return true;
  }
}

package dev.reprise.engine.compare.metric;

import java.util.Optional;

/**
 * How a metric's bound is written, and what it may be.
 *
 * @param unit such as "rad"; empty where it is the field's own, or there is none
 * @param isLeast whether values pass from the bound upwards
 * @param required if not, a rule without it has the strictest bound
 */
public record Bound(String key, String unit, Range range, boolean isLeast, boolean required) {
  /** The greatest error that passes. */
  static Optional<Bound> threshold(String unit) {
    return Optional.of(new Bound("threshold", unit, Range.NOT_NEGATIVE, false, true));
  }

  /** The least score that passes. */
  static Optional<Bound> least(String key, String unit, double perfect) {
    return Optional.of(new Bound(key, unit, new Range(0, perfect), true, true));
  }

  /** The value of two equal fields. */
  public double perfect() {
    return isLeast ? range.most() : 0;
  }
}

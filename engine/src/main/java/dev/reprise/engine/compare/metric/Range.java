package dev.reprise.engine.compare.metric;

import dev.reprise.engine.base.text.Decimals;

/** The numbers that a key of a rule may have. Both ends are included. */
public record Range(double least, double most) {
  static final Range NOT_NEGATIVE = new Range(0, Double.POSITIVE_INFINITY);

  public boolean contains(double value) {
    return value >= least && value <= most;
  }

  /** Such as "from 0 to 1". */
  public String describe() {
    return Double.isInfinite(most)
        ? Decimals.compact(least) + " or more"
        : "from " + Decimals.compact(least) + " to " + Decimals.compact(most);
  }
}

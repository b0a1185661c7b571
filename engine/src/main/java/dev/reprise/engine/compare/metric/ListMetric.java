package dev.reprise.engine.compare.metric;

import java.util.Optional;

/** Whether two fields hold the same numbers. The value is 0 if they do, and else 1. */
public enum ListMetric implements NumberMetric {
  SET_EQUAL,
  SET_SUBSET,
  ORDERED_LIST_EQUAL;

  @Override
  public String spelling() {
    return Metrics.spelling(this);
  }

  @Override
  public Optional<Bound> bound() {
    return Optional.empty();
  }

  @Override
  public boolean allowsAnyLength() {
    return this != ORDERED_LIST_EQUAL;
  }

  @Override
  public double measure(FieldNumbers numbers) {
    if (!numbers.finite()) {
      return Double.NaN;
    }
    if (this == ORDERED_LIST_EQUAL) {
      return numbers.errors().maxAbs() == 0 ? 0 : 1;
    }
    NumberSet one = numbers.baseline().toSet();
    NumberSet other = numbers.candidate().toSet();
    return other.containsAll(one) && (this == SET_SUBSET || one.size() == other.size()) ? 0 : 1;
  }
}

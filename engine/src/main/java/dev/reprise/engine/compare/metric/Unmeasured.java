package dev.reprise.engine.compare.metric;

import java.util.Optional;

/** The two ways to judge a field that compute no value. */
public enum Unmeasured implements Metric {
  BIT_EXACT,
  IGNORE;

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
    return this == IGNORE;
  }
}

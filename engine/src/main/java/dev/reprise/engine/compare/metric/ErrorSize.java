package dev.reprise.engine.compare.metric;

import java.util.Optional;

/** The plain sizes of a field's errors. One pass finds all three, so they are always measured. */
public enum ErrorSize implements NumberMetric {
  MAX_ABS,
  MAX_REL,
  RMSE;

  private static final Optional<Bound> BOUND = Bound.threshold("");

  @Override
  public String spelling() {
    return Metrics.spelling(this);
  }

  @Override
  public Optional<Bound> bound() {
    return BOUND;
  }

  @Override
  public boolean takesNonFinite() {
    return true;
  }

  @Override
  public double measure(FieldNumbers numbers) {
    return switch (this) {
      case MAX_ABS -> numbers.errors().maxAbs();
      case MAX_REL -> numbers.errors().maxRel();
      case RMSE -> Math.sqrt(numbers.errors().squares() / Math.max(1, numbers.baseline().size()));
    };
  }
}

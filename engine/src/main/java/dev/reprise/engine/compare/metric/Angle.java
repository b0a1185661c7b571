package dev.reprise.engine.compare.metric;

import java.util.Optional;

/** The greatest difference between angles in radians, the short way round. */
public record Angle() implements NumberMetric {
  private static final Optional<Bound> BOUND = Bound.threshold("rad");

  @Override
  public String spelling() {
    return "angle";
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
    return numbers.worst((error, _) -> Math.abs(Math.IEEEremainder(error, Math.TAU)));
  }
}

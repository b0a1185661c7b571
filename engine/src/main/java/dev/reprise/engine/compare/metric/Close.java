package dev.reprise.engine.compare.metric;

import java.util.List;
import java.util.Optional;

/**
 * Passes where |b − c| ≤ abs + rel·|b|. Its value is what the worst error leaves over after
 * rel·|b|, and {@code abs} is its bound.
 */
public record Close(double rel) implements NumberMetric {
  private static final Optional<Bound> BOUND =
      Optional.of(new Bound("abs", "", Range.NOT_NEGATIVE, false, false));

  @Override
  public String spelling() {
    return "close";
  }

  @Override
  public Optional<Bound> bound() {
    return BOUND;
  }

  @Override
  public List<Setting> settings() {
    return List.of(new Setting.Amount("rel", Range.NOT_NEGATIVE, false, rel, Close::new));
  }

  @Override
  public boolean takesNonFinite() {
    return true;
  }

  @Override
  public double measure(FieldNumbers numbers) {
    return numbers.worst(
        (error, baseline) -> baseline == 0 ? error : error - rel * Math.abs(baseline));
  }
}

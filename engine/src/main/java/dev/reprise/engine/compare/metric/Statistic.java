package dev.reprise.engine.compare.metric;

import java.util.Arrays;

/** How a run's errors are summed up into one. */
public enum Statistic {
  RMSE,
  MEAN,
  MEDIAN,
  MAX;

  /** NaN if there are no errors, or one of them is NaN. */
  public double of(double[] errors) {
    if (errors.length == 0 || Arrays.stream(errors).anyMatch(Double::isNaN)) {
      return Double.NaN;
    }
    double max = Arrays.stream(errors).max().orElseThrow();
    // Rounding could lift a mean above the greatest error.
    return Math.min(
        max,
        switch (this) {
          case RMSE ->
              Math.sqrt(Arrays.stream(errors).map(error -> error * error).sum() / errors.length);
          case MEAN -> Arrays.stream(errors).sum() / errors.length;
          case MEDIAN -> {
            double[] sorted = errors.clone();
            Arrays.sort(sorted);
            yield (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
          }
          case MAX -> max;
        });
  }

  public String spelling() {
    return Metrics.spelling(this);
  }
}

package dev.reprise.engine.compare.metric;

import java.util.Map;

/**
 * What the metrics say of one field in one pair of frames, before any bound is applied. Each value
 * is NaN where the field is incomparable, and infinite after an overflow.
 *
 * @param differs whether any of the field's bits differ
 * @param ofNumbers false for a message or a cloud, which has no numbers of its own
 * @param hasNonFinite then the values hold only if matching NaNs and infinities count as equal
 * @param others the value of each other metric that was asked for
 * @param problem why the field is incomparable, where that is known; else empty
 */
public record FieldMeasure(
    String field,
    boolean differs,
    boolean ofNumbers,
    boolean hasNonFinite,
    double maxAbs,
    double maxRel,
    double rmse,
    Map<Metric, Double> others,
    String problem) {
  private static final double LEAST_DIVISOR = 1e-12;

  /** The errors of some numbers, summed up. */
  public record Errors(double maxAbs, double maxRel, double squares) {
    public static final Errors NONE = new Errors(0, 0, 0);

    public Errors and(double error, double baseline) {
      return new Errors(
          Math.max(maxAbs, error),
          Math.max(maxRel, relative(error, baseline)),
          squares + error * error);
    }
  }

  public static double relative(double error, double baseline) {
    return error / Math.max(Math.abs(baseline), LEAST_DIVISOR);
  }

  /** Whether the rule judges this measure, and not the fields inside it or the whole run. */
  public boolean isJudgedBy(Rule rule) {
    return switch (rule.metric()) {
      case NumberMetric _ -> ofNumbers;
      case MessageMetric _, PackedMetric _ -> true;
      case TrajectoryMetric _, Unmeasured _ -> false;
    };
  }

  /** NaN also for a metric that was not asked for. */
  public double value(Rule rule) {
    return hasNonFinite && !rule.matchNonFinite() && !(rule.metric() instanceof PackedMetric)
        ? Double.NaN
        : value(rule.metric());
  }

  /** The value if matching NaNs and infinities count as equal. */
  public double value(Metric metric) {
    return switch (metric) {
      case ErrorSize.MAX_ABS -> maxAbs;
      case ErrorSize.MAX_REL -> maxRel;
      case ErrorSize.RMSE -> rmse;
      default -> others.getOrDefault(metric, Double.NaN);
    };
  }
}

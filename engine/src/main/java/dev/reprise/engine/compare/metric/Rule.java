package dev.reprise.engine.compare.metric;

import dev.reprise.engine.base.text.Decimals;

/**
 * A metric with its bound, which is inclusive.
 *
 * @param bound the threshold or the least IoU; 0 for a metric that has none
 * @param matchNonFinite whether NaN equals NaN, and an infinity the same infinity
 */
public record Rule(Metric metric, double bound, boolean matchNonFinite) {
  public static final Rule EXACT = of(Metric.BIT_EXACT);
  public static final Rule IGNORE = of(Metric.IGNORE);

  public static Rule of(Metric metric) {
    return new Rule(metric, 0, false);
  }

  /** A value that is not finite never passes, whatever the bound. */
  public boolean passes(double value) {
    return Double.isFinite(value) && (metric == Metric.BBOX_IOU ? value >= bound : value <= bound);
  }

  /** Whether the first value is further from passing. Having no finite value is worst of all. */
  public boolean isWorse(double value, double than) {
    if (!Double.isFinite(value) || !Double.isFinite(than)) {
      return Double.isFinite(than);
    }
    return metric == Metric.BBOX_IOU ? value < than : value > than;
  }

  /** The value of two equal lists of finite numbers. */
  public double perfect() {
    return metric == Metric.BBOX_IOU ? 1 : 0;
  }

  /** In a tolerance file's flow style. */
  public String yaml() {
    return "{kind: "
        + metric.spelling()
        + metric
            .boundKey()
            .map(
                key ->
                    ", "
                        + key
                        + ": "
                        + (Double.isInfinite(bound) ? ".inf" : Decimals.compact(bound)))
            .orElse("")
        + (matchNonFinite ? ", non_finite: match" : "")
        + "}";
  }

  /** Such as "max_abs 0.5". */
  public String describe() {
    return metric.spelling()
        + (metric.boundKey().isPresent() ? " " + Decimals.compact(bound) : "")
        + (matchNonFinite ? ", non_finite: match" : "");
  }
}

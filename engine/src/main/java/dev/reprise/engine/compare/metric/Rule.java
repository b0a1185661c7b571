package dev.reprise.engine.compare.metric;

import dev.reprise.engine.base.text.Decimals;
import java.util.List;

/**
 * A metric with its bound, which is inclusive.
 *
 * @param bound the greatest error or the least score; 0 for a metric that has none
 * @param matchNonFinite whether NaN equals NaN, and an infinity the same infinity
 */
public record Rule(Metric metric, double bound, boolean matchNonFinite) {
  public static final Rule EXACT = of(Unmeasured.BIT_EXACT);
  public static final Rule IGNORE = of(Unmeasured.IGNORE);

  public static Rule of(Metric metric) {
    return new Rule(metric, 0, false);
  }

  public boolean isExact() {
    return metric == Unmeasured.BIT_EXACT;
  }

  public boolean ignores() {
    return metric == Unmeasured.IGNORE;
  }

  /** A value that is not finite never passes, whatever the bound. */
  public boolean passes(double value) {
    return Double.isFinite(value) && (metric.isScore() ? value >= bound : value <= bound);
  }

  /** Whether the first value is further from passing. Having no finite value is worst of all. */
  public boolean isWorse(double value, double than) {
    if (!Double.isFinite(value) || !Double.isFinite(than)) {
      return Double.isFinite(than);
    }
    return metric.isScore() ? value < than : value > than;
  }

  /** The value of two equal fields. */
  public double perfect() {
    return metric.bound().map(Bound::perfect).orElse(0.0);
  }

  /** In a tolerance file's flow style. */
  public String yaml() {
    return "{kind: "
        + metric.spelling()
        + metric.boundKey().map(key -> ", " + key + ": " + number(bound)).orElse("")
        + otherKeys()
        + "}";
  }

  /** Such as "max_abs 0.5". */
  public String describe() {
    return metric.spelling()
        + (metric.bound().isPresent() ? " " + Decimals.compact(bound) : "")
        + otherKeys();
  }

  static String number(double value) {
    return Double.isInfinite(value) ? ".inf" : Decimals.compact(value);
  }

  /** Leaves out each setting that has its default. */
  private String otherKeys() {
    List<Setting> defaults = Metrics.kindOf(metric).settings();
    StringBuilder keys = new StringBuilder();
    for (int i = 0; i < defaults.size(); i++) {
      Setting setting = metric.settings().get(i);
      if (!setting.text().equals(defaults.get(i).text())
          || (setting instanceof Setting.Amount amount && amount.required())) {
        keys.append(", ").append(setting.key()).append(": ").append(setting.text());
      }
    }
    return keys + (matchNonFinite ? ", non_finite: match" : "");
  }
}

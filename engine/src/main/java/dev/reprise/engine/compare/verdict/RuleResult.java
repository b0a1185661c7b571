package dev.reprise.engine.compare.verdict;

import dev.reprise.engine.base.text.Decimals;
import dev.reprise.engine.compare.metric.Bound;
import dev.reprise.engine.compare.metric.Rule;
import dev.reprise.engine.compare.metric.Statistic;
import org.jspecify.annotations.Nullable;

/**
 * What one rule made of one field over a whole topic.
 *
 * @param field for {@code ignore}, where the rule is written; the empty path is the whole topic
 * @param worstValue the metric's value furthest from passing: NaN if incomparable, infinite after
 *     an overflow
 * @param worstIndex the earliest recorded frame that has it
 * @param absorbedFrames those in which the field differs and the rule lets it pass
 * @param wantsNonFiniteMatch whether it failed on NaNs or infinities that are the same in both runs
 * @param statistic for a metric on the whole run, how its errors were summed up into the worst
 *     value; else null
 * @param problem why the worst frame is incomparable, where that is known; else empty
 */
public record RuleResult(
    String field,
    Rule rule,
    double worstValue,
    long worstIndex,
    long absorbedFrames,
    long failedFrames,
    boolean wantsNonFiniteMatch,
    @Nullable Statistic statistic,
    String problem) {
  /** Such as "worst value 0.5 rad", or "rmse 0.02 m over the run". */
  public String describeWorst() {
    String unit = rule.metric().bound().map(Bound::unit).orElse("");
    String value =
        Decimals.apartFrom(worstValue, rule.bound()) + (unit.isEmpty() ? "" : " " + unit);
    return statistic == null
        ? "worst value " + value
        : statistic.spelling() + " " + value + " over the run";
  }
}

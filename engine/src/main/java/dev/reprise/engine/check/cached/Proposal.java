package dev.reprise.engine.check.cached;

import dev.reprise.engine.base.text.Decimals;
import dev.reprise.engine.compare.metric.CloudShare;
import dev.reprise.engine.compare.metric.Metric;
import dev.reprise.engine.compare.metric.Psnr;
import dev.reprise.engine.compare.metric.Rule;
import dev.reprise.engine.compare.metric.Setting;
import dev.reprise.engine.compare.metric.TrajectoryMetric;
import dev.reprise.engine.compare.tolerance.TopicRules;
import dev.reprise.engine.compare.verdict.RuleResult;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rule that would let one field's differences pass.
 *
 * @param field empty for the topic's {@code metric}
 * @param worst the metric's worst value; NaN for {@code ignore}
 * @param frames those in which the field differs
 * @param risk why the rule could hide a real change; null if it is safe
 */
public record Proposal(String field, Rule rule, double worst, long frames, @Nullable Risk risk) {
  /** The share by which a bound exceeds the worst error, unless the user gives another. */
  public static final double USUAL_MARGIN = 0.1;

  private static final MathContext TWO_DIGITS_UP = new MathContext(2, RoundingMode.CEILING);
  private static final MathContext TWO_DIGITS_DOWN = new MathContext(2, RoundingMode.FLOOR);

  /** What would make a rule switch a check off. */
  public sealed interface Risk {}

  /** A difference that has no size, so that only {@code ignore} passes it. */
  public enum Sizeless implements Risk {
    TEXT,
    FLAG,
    ENUM,
    IDENTIFIER,
    LENGTH,
    PRESENCE,
    NON_FINITE,
    INCOMPARABLE,
    TIME_WITHOUT_UNIT,
    UNEXPLAINED
  }

  /**
   * @param limit the widest bound that is written unasked
   */
  public record TooWide(double limit) implements Risk {}

  /** The {@code cloud} metric compares positions alone. */
  public record LeavesOut(List<String> pointFields) implements Risk {}

  static Proposal ignoring(String field, long frames, Sizeless why) {
    return new Proposal(field, Rule.IGNORE, Double.NaN, frames, why);
  }

  /** Widens whichever of a pose's two bounds on the whole run fails. Empty if neither does. */
  static Optional<Proposal> ofTrajectory(String pose, TopicRules rules, List<RuleResult> results) {
    Rule rule = rules.ruleFor(pose);
    Proposal proposal = null;
    Risk risk = null;
    for (RuleResult result : results) {
      boolean position =
          result.field().equals(pose) && result.rule().metric() instanceof TrajectoryMetric;
      if (result.statistic() == null
          || result.failedFrames() == 0
          || !(position || result.field().equals(rules.orientationOf(pose)))) {
        continue;
      }
      if (!Double.isFinite(result.worstValue())) {
        return Optional.of(ignoring(pose, result.failedFrames(), Sizeless.INCOMPARABLE));
      }
      double bound = bound(rule.metric(), result.worstValue(), USUAL_MARGIN);
      rule =
          position
              ? new Rule(rule.metric(), bound, false)
              : new Rule(withRotationThreshold(rule.metric(), bound), rule.bound(), false);
      risk = bound > MetricChoice.WIDEST_SHARE ? new TooWide(MetricChoice.WIDEST_SHARE) : risk;
      proposal = new Proposal(pose, rule, result.worstValue(), result.failedFrames(), risk);
    }
    return Optional.ofNullable(proposal);
  }

  private static Metric withRotationThreshold(Metric metric, double radians) {
    return metric.settings().stream()
        .flatMap(
            setting ->
                setting instanceof Setting.Amount amount
                        && amount.key().equals("rotation_threshold")
                    ? Stream.of(amount.set().apply(radians))
                    : Stream.empty())
        .findFirst()
        .orElseThrow();
  }

  /** The worst value, loosened by the margin and then rounded outwards to two digits. */
  static double bound(Metric metric, double worst, double margin) {
    if (metric instanceof Psnr) {
      double decibels = Math.max(0, worst - 20 * Math.log10(1 + margin));
      return BigDecimal.valueOf(decibels).round(TWO_DIGITS_DOWN).doubleValue();
    }
    if (!metric.isScore()) {
      return Math.max(worst, widened(BigDecimal.valueOf(worst), margin).doubleValue());
    }
    BigDecimal loss = widened(BigDecimal.ONE.subtract(BigDecimal.valueOf(worst)), margin);
    return Math.max(0, Math.min(worst, BigDecimal.ONE.subtract(loss).doubleValue()));
  }

  private static BigDecimal widened(BigDecimal error, double margin) {
    return error.multiply(BigDecimal.ONE.add(BigDecimal.valueOf(margin))).round(TWO_DIGITS_UP);
  }

  /** Why it is not written unasked, as a clause that starts with the field. Empty if it is safe. */
  public String describeRisk() {
    String subject = field.isEmpty() ? "the message " : "field '" + field + "' ";
    return switch (risk) {
      case null -> "";
      case Sizeless why ->
          subject
              + describe(why)
              + ". Only `ignore` passes that, and it hides every later change there";
      case LeavesOut(List<String> fields) ->
          subject
              + "has other points, or the same in another order. "
              + rule.yaml()
              + " passes that, but leaves "
              + String.join(", ", fields)
              + " unchecked";
      case TooWide(double limit) ->
          subject
              + "needs "
              + rule.yaml()
              + ", which could hide a real change. The "
              + (rule.metric().isScore() && !(rule.metric() instanceof CloudShare)
                  ? "lowest"
                  : "widest")
              + " safe bound there is "
              + Decimals.rounded(limit);
    };
  }

  private static String describe(Sizeless why) {
    return switch (why) {
      case TEXT -> "differs as text";
      case FLAG -> "is a flag";
      case ENUM -> "is an enum";
      case IDENTIFIER -> "is an id, a count or a code";
      case LENGTH -> "changes its length";
      case PRESENCE -> "is missing in one run";
      case NON_FINITE -> "is NaN, infinite or unset in only one run";
      case INCOMPARABLE -> "differs in a way that its metric cannot measure";
      case TIME_WITHOUT_UNIT -> "is a time whose name gives no unit";
      case UNEXPLAINED -> "is bytes that the schema does not explain";
    };
  }
}

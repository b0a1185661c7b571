package dev.reprise.engine.check.cached;

import dev.reprise.engine.compare.metric.ErrorSize;
import dev.reprise.engine.compare.metric.Rule;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/**
 * How one field behaved over whole runs, whatever the tolerances.
 *
 * @param differingFrames those in which it differs at all
 * @param worstAbs the greatest absolute error, matching NaNs and infinities counting as equal
 * @param hasNonFinite whether it ever holds a NaN or an infinity
 * @param measurable false if it is a flag, an enum or not a number, changes its length, or is
 *     finite in only one run
 */
public record FieldEvidence(
    String field, long differingFrames, double worstAbs, boolean hasNonFinite, boolean measurable) {
  private static final MathContext ROUND_UP = new MathContext(3, RoundingMode.CEILING);

  /**
   * The tightest rule that passes: {@code max_abs} where the field is measurable, else {@code
   * ignore}.
   *
   * @param margin the share to add to the worst error; with 0 the bound is exactly that error
   */
  Rule tightest(double margin) {
    if (!measurable) {
      return Rule.IGNORE;
    }
    double bound =
        margin == 0
            ? worstAbs
            : BigDecimal.valueOf(worstAbs)
                .multiply(BigDecimal.valueOf(1 + margin))
                .round(ROUND_UP)
                .doubleValue();
    return new Rule(ErrorSize.MAX_ABS, Math.max(bound, worstAbs), hasNonFinite);
  }

  FieldEvidence and(FieldEvidence other) {
    return new FieldEvidence(
        field,
        differingFrames + other.differingFrames,
        Math.max(worstAbs, other.worstAbs),
        hasNonFinite || other.hasNonFinite,
        measurable && other.measurable);
  }
}

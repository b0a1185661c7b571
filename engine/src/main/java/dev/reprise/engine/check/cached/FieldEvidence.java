package dev.reprise.engine.check.cached;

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
  FieldEvidence and(FieldEvidence other) {
    return new FieldEvidence(
        field,
        differingFrames + other.differingFrames,
        Math.max(worstAbs, other.worstAbs),
        hasNonFinite || other.hasNonFinite,
        measurable && other.measurable);
  }
}

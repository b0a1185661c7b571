package dev.reprise.engine.compare.verdict;

/**
 * How one field differs over a whole topic.
 *
 * @param first the difference in the first frame that has one
 * @param worstDelta the greatest absolute difference; NaN if some difference is not a number
 * @param worstIndex the recorded frame that has it
 */
public record FieldSummary(FieldDifference first, long frames, double worstDelta, long worstIndex) {
  public String field() {
    return first.field();
  }

  public FieldDifference.Kind kind() {
    return first.kind();
  }
}

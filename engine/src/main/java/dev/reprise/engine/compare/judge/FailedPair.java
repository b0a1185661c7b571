package dev.reprise.engine.compare.judge;

import dev.reprise.engine.compare.measure.FrameDifference;
import dev.reprise.engine.compare.measure.Observation;
import dev.reprise.engine.compare.tolerance.TopicRules;
import dev.reprise.engine.compare.verdict.Divergence;
import dev.reprise.engine.compare.verdict.FieldDifference;
import java.util.List;

/**
 * A pair that fails, and why.
 *
 * @param mismatchByte the first byte that fails the exact comparison, or {@link
 *     FrameDifference#SAME_BYTES}
 * @param failedMetrics the fields whose metric fails
 * @param runRemark what a metric on the whole run finds in this pair, or empty
 */
record FailedPair(
    Observation.Differing pair, int mismatchByte, List<String> failedMetrics, String runRemark) {

  boolean fails(FieldDifference field, TopicRules rules) {
    return !rules.covers(field) || failedMetrics.contains(rules.measuredAt(field.field()));
  }

  /** Names only what fails, so that a tolerated difference never stands for the divergence. */
  Divergence divergence(TopicRules rules, List<String> downstreamOf) {
    FrameDifference difference = pair.difference();
    List<FieldDifference> failing =
        difference.fields().stream().filter(field -> fails(field, rules)).toList();
    String remark = runRemark;
    if (!difference.undecodable().isEmpty()) {
      remark = difference.undecodable();
    } else if (failing.isEmpty() && mismatchByte != FrameDifference.SAME_BYTES) {
      remark =
          "only the encoding differs; every field is "
              + (difference.fields().isEmpty() ? "equal" : "within its tolerance");
    } else if (failing.isEmpty() && !failedMetrics.isEmpty()) {
      remark =
          "field '" + failedMetrics.getFirst() + "' holds values that its metric cannot compare";
    }
    int firstByte =
        mismatchByte == FrameDifference.SAME_BYTES && !failing.isEmpty()
            ? failing.getFirst().firstByte()
            : mismatchByte;
    return new Divergence(
        pair.topic(), pair.baseline(), pair.candidate(), downstreamOf, firstByte, failing, remark);
  }
}

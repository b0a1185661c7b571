package dev.reprise.engine.compare.judge;

import dev.reprise.engine.compare.measure.Observation;
import dev.reprise.engine.compare.measure.Totals;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.verdict.FrameMarks;
import dev.reprise.engine.compare.verdict.RuleResult;
import dev.reprise.engine.compare.verdict.SchemaChange;
import dev.reprise.engine.compare.verdict.Violation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Lists the ways in which a topic failed, once all its frames are tallied.
 *
 * @param firstUnpaired of each run, the first frame without a partner
 * @param changes those of the schema that no rule covers
 */
record TopicViolations(
    Totals.Topic counts,
    FrameMarks marks,
    Map<Side, Observation.Unpaired> firstUnpaired,
    List<SchemaChange> changes,
    @Nullable FailedPair firstMoved,
    @Nullable FailedPair firstMismatch,
    List<RuleResult> applied) {

  /**
   * @param unpairedFail whether more frames lack a partner than is allowed
   * @param realigned whether frames can lack a partner anywhere, not only at the end
   */
  List<Violation> list(boolean unpairedFail, boolean realigned) {
    if (unpairedFail && counts.candidateFrames() == 0) {
      return List.of(new Violation.MissingTopic());
    }
    if (unpairedFail && !counts.declaredInBaseline()) {
      return List.of(new Violation.ExtraTopic());
    }
    List<Violation> violations = new ArrayList<>();
    if (unpairedFail && !realigned && counts.matchingUsed().matching().streams() == null) {
      violations.add(unpaired(counts.candidateFrames() < counts.baselineFrames(), null, null));
    } else if (unpairedFail) {
      for (Observation.Unpaired first : new TreeMap<>(firstUnpaired).values()) {
        boolean dropped = first.side() == Side.BASELINE;
        long frames = (dropped ? marks.missing() : marks.extra()).cardinality();
        violations.add(unpaired(dropped, frames, first.frame().index()));
      }
    }
    if (!changes.isEmpty()) {
      violations.add(new Violation.SchemaMismatch(changes.size()));
    }
    if (firstMoved != null) {
      Observation.Differing pair = firstMoved.pair();
      violations.add(
          new Violation.StepMismatch(
              pair.baseline().index(), pair.baseline().step(), pair.candidate().step()));
    }
    if (firstMismatch != null) {
      Observation.Differing pair = firstMismatch.pair();
      violations.add(
          new Violation.ByteMismatch(
              pair.baseline().index(),
              firstMismatch.mismatchByte(),
              pair.baseline().lengthBytes(),
              pair.candidate().lengthBytes()));
    }
    applied.stream()
        .filter(rule -> rule.failedFrames() > 0)
        .map(Violation.ToleranceExceeded::of)
        .forEach(violations::add);
    return violations;
  }

  private Violation unpaired(boolean dropped, @Nullable Long frames, @Nullable Long firstIndex) {
    return dropped
        ? new Violation.MissingMessages(
            counts.baselineFrames(), counts.candidateFrames(), frames, firstIndex)
        : new Violation.ExtraMessages(
            counts.baselineFrames(), counts.candidateFrames(), frames, firstIndex);
  }
}

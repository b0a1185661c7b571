package dev.reprise.views.model;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.verdict.Divergence;
import dev.reprise.engine.compare.verdict.FrameRef;
import dev.reprise.engine.compare.verdict.TopicResult;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.compare.verdict.Violation;
import dev.reprise.engine.report.Explanation;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds the finding for one topic. */
final class TopicFinding {
  private TopicFinding() {}

  /** While a run lasts. The set is not empty. */
  static Finding provisional(TopicLane lane, BitSet differing) {
    int first = differing.nextSetBit(0);
    return new Finding(
        lane.name(),
        Mark.CAUSE,
        "differs so far · from frame " + first,
        differing.cardinality() + " frame(s); the run is not judged yet",
        EventRef.at(lane, Side.BASELINE, first));
  }

  static Finding of(TopicLane lane, TopicResult result, Verdict verdict) {
    Divergence first = result.first();
    if (first == null) {
      Violation violation = result.violations().getFirst();
      long index =
          violation.figures().get("worst_tick") instanceof Number worst ? worst.longValue() : 0;
      EventRef event = EventRef.at(lane, Side.BASELINE, index);
      Finding finding = of(violation, event == null ? EventRef.at(lane, Side.CANDIDATE, 0) : event);
      return new Finding(
          lane.name(),
          finding.mark(),
          finding.where(),
          String.join("\n", result.violations().stream().map(Violation::detail).toList()),
          finding.event());
    }
    List<String> lines = new ArrayList<>(List.of(Explanation.what(first, verdict.subject())));
    result.violations().stream()
        .filter(TopicFinding::saysMoreThanAFrame)
        .forEach(violation -> lines.add(violation.detail()));
    lines.add(Explanation.extent(result));
    String what = String.join("\n", lines).strip();
    FrameRef baseline = first.baseline();
    EventRef event =
        baseline == null
            ? EventRef.at(lane, Side.CANDIDATE, first.frame().index())
            : EventRef.at(lane, Side.BASELINE, baseline.index());
    if (verdict.stepsReplayed() > 0) {
      return new Finding(
          lane.name(),
          first.isCause() ? Mark.CAUSE : Mark.DOWNSTREAM,
          Explanation.role(first) + " · " + Explanation.where(first, verdict.subject()),
          what,
          event);
    }
    // Without steps nothing says which difference led to which.
    Mark unpaired = baseline == null ? Mark.EXTRA : Mark.MISSING;
    return new Finding(
        lane.name(),
        baseline == null || first.candidate() == null ? unpaired : Mark.CAUSE,
        "first differs at " + Explanation.where(first, verdict.subject()),
        what,
        event);
  }

  static Finding of(Violation violation, @Nullable EventRef event) {
    Mark mark =
        switch (violation.kind()) {
          case MISSING_TOPIC, MISSING_MESSAGES, RECORD_SIDE_TAP_LOSS -> Mark.MISSING;
          case EXTRA_TOPIC, EXTRA_MESSAGES -> Mark.EXTRA;
          case BYTE_MISMATCH, STEP_MISMATCH, SCHEMA_MISMATCH, TOLERANCE_EXCEEDED -> Mark.CAUSE;
        };
    return new Finding(
        violation.topic(),
        mark,
        violation.kind().label().replace('-', ' '),
        violation.detail(),
        event);
  }

  private static boolean saysMoreThanAFrame(Violation violation) {
    return switch (violation.kind()) {
      case TOLERANCE_EXCEEDED, SCHEMA_MISMATCH, RECORD_SIDE_TAP_LOSS -> true;
      default -> false;
    };
  }
}

package dev.reprise.engine.check.debug;

import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.compare.verdict.Divergence;
import dev.reprise.engine.compare.verdict.FrameRef;
import dev.reprise.engine.compare.verdict.ScheduleDivergence;
import dev.reprise.engine.compare.verdict.Verdict;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** The part of a verdict to debug. */
sealed interface Fault {
  record Failure(NodeFailure failure) implements Fault {}

  record Data(Divergence divergence) implements Fault {
    /** Of today's frame where there is one, unless the baseline's came in an earlier step. */
    FrameRef frame() {
      FrameRef candidate = divergence.candidate();
      return candidate != null && candidate.step() <= divergence.frame().step()
          ? candidate
          : divergence.frame();
    }

    @SuppressWarnings("ReferenceEquality") // The two runs' frames can be equal.
    boolean isInReplay() {
      return frame() == divergence.candidate();
    }
  }

  record Schedule(ScheduleDivergence divergence) implements Fault {}

  /**
   * A node's failure, or else the earlier of the first cause and the change of schedule.
   *
   * @param nodeId the only node to consider, or null
   */
  static Fault of(Verdict verdict, @Nullable String nodeId) {
    for (NodeFailure failure : verdict.subject().nodeFailures()) {
      if (nodeId == null || nodeId.equals(failure.nodeId())) {
        return new Failure(failure);
      }
    }
    Divergence data =
        verdict.divergences().stream()
            .filter(each -> each.frame().step() != FrameRef.NO_STEP)
            .filter(each -> nodeId == null || nodeId.equals(each.frame().node()))
            .min(
                Comparator.comparing((Divergence each) -> !each.mayBeCause())
                    .thenComparingLong(each -> each.frame().step()))
            .orElse(null);
    ScheduleDivergence schedule = verdict.schedule();
    if (schedule != null
        && (nodeId == null || schedule.nodeIds().contains(nodeId))
        && (data == null
            || schedule.step() < data.frame().step()
            || isOfSameFire(schedule, data))) {
      return new Schedule(schedule);
    }
    if (data == null) {
      throw RepriseException.refused(
          "the verdict blames no fire%s. Name one with --step N"
              .formatted(nodeId == null ? "" : " of '" + nodeId + "'"));
    }
    return new Data(data);
  }

  /** A frame is missing or extra because its fire is. */
  private static boolean isOfSameFire(ScheduleDivergence schedule, Divergence data) {
    return schedule.step() == data.frame().step()
        && schedule.nodeIds().size() == 1
        && schedule.nodeIds().contains(data.frame().node());
  }
}

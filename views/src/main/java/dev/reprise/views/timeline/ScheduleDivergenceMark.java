package dev.reprise.views.timeline;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.verdict.ScheduleDivergence;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.recording.index.NodeFires;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.Lane;
import dev.reprise.views.model.NodeLane;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The first fires at which two schedules differ.
 *
 * @param fires the baseline's and the candidate's, as far as each run has it; never empty
 */
record ScheduleDivergenceMark(long step, List<EventRef> fires) {

  static Optional<ScheduleDivergenceMark> of(Inspection inspection) {
    Verdict verdict = inspection.verdict();
    ScheduleDivergence schedule = verdict == null ? null : verdict.schedule();
    if (schedule == null) {
      return Optional.empty();
    }
    List<EventRef> fires =
        Stream.concat(
                find(inspection, Side.BASELINE, schedule.at().baseline()),
                find(inspection, Side.CANDIDATE, schedule.at().candidate()))
            .toList();
    return fires.isEmpty()
        ? Optional.empty()
        : Optional.of(new ScheduleDivergenceMark(schedule.step(), fires));
  }

  long timeNs() {
    return fires.stream().mapToLong(EventRef::timeNs).min().orElseThrow();
  }

  private static Stream<EventRef> find(
      Inspection inspection, Side side, ScheduleDivergence.@Nullable Fire fire) {
    for (Lane lane : inspection.lanes()) {
      NodeFires fires =
          fire != null && lane instanceof NodeLane node && node.name().equals(fire.nodeId())
              ? node.fires(side)
              : null;
      if (fire != null && fires != null) {
        return Stream.ofNullable(EventRef.at(lane, side, fires.firstFromStep(fire.step())));
      }
    }
    return Stream.empty();
  }
}

package dev.reprise.views.model;

import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.compare.verdict.DiffSubject;
import dev.reprise.engine.compare.verdict.GraphSubject;
import dev.reprise.engine.compare.verdict.ProcessSubject;
import dev.reprise.engine.compare.verdict.ScheduleDivergence;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.report.Explanation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One entry in the list of divergences.
 *
 * @param event where it first shows, if that is at a frame or a fire
 */
public record Finding(
    String title, Mark mark, String where, String what, @Nullable EventRef event) {

  /** In the order of the exit codes' precedence, and among topics causes first. */
  static List<Finding> of(Verdict verdict, List<Lane> lanes) {
    List<Finding> findings = new ArrayList<>();
    for (NodeFailure failure : verdict.subject().nodeFailures()) {
      findings.add(
          new Finding(
              failure.nodeId(),
              verdict.unjudged().failure() ? Mark.DOWNSTREAM : Mark.CAUSE,
              switch (verdict.subject()) {
                case GraphSubject _, DiffSubject _ -> "failed " + failure.when();
                case ProcessSubject _ -> "failed in step " + failure.step();
              },
              failure.reason(),
              fault(failure.nodeId(), lanes)));
    }
    ScheduleDivergence schedule = verdict.schedule();
    if (schedule != null) {
      ScheduleDivergence.Fire fire = Lanes.firstDifferingFire(schedule);
      findings.add(
          new Finding(
              fire.nodeId(),
              Mark.CAUSE,
              "schedule · " + verdict.subject().words().step + " " + fire.step(),
              Explanation.of(schedule),
              fault(fire.nodeId(), lanes)));
    }
    for (Lane lane : lanes) {
      if (lane instanceof TopicLane topic && topic.result() != null && !topic.result().passed()) {
        findings.add(TopicFinding.of(topic, topic.result(), verdict));
      }
    }
    verdict
        .recordingViolations()
        .forEach(violation -> findings.add(TopicFinding.of(violation, null)));
    return List.copyOf(findings);
  }

  private static @Nullable EventRef fault(String nodeId, List<Lane> lanes) {
    for (Lane lane : lanes) {
      if (lane instanceof NodeLane node && node.name().equals(nodeId)) {
        return node.fault();
      }
    }
    return null;
  }
}

package dev.reprise.engine.resim;

import dev.reprise.engine.judge.Judge;
import dev.reprise.engine.outcome.RepriseException;
import dev.reprise.engine.run.RunControl;
import dev.reprise.engine.tolerance.Tolerances;
import dev.reprise.engine.trace.RecorderHealth;
import dev.reprise.engine.verdict.Subject;
import dev.reprise.engine.verdict.Verdict;
import java.util.function.Predicate;

/** Writes a new baseline: what today's graph gives on a recording's inputs. */
final class Acceptance {
  private Acceptance() {}

  /**
   * While the schedule is the recorded one, so are the steps, and only what changed differs.
   * Otherwise the nodes run a second time, on the steps that today's triggers give.
   */
  static Verdict accept(ResimRequest request, RunControl control) {
    Verdict verdict =
        run(request, control, Resim.Purpose.ACCEPT, Acceptance::standsOnRecordedSteps);
    return verdict.schedule() == null
        ? verdict
        : run(request, control, Resim.Purpose.ACCEPT_RETIMED, Acceptance::isSound);
  }

  private static Verdict run(
      ResimRequest request, RunControl control, Resim.Purpose purpose, Predicate<Verdict> keep) {
    try (Resim resim = Resim.open(request, control, purpose)) {
      Judge judge = new Judge(resim.standard(), Tolerances.NONE);
      return resim.run(Tolerances.NONE, judge, judge::verdict, keep);
    }
  }

  private static boolean standsOnRecordedSteps(Verdict verdict) {
    if (verdict.unjudged().any()) {
      throw RepriseException.refused("no baseline was written: " + verdict.unjudged().describe());
    }
    return verdict.schedule() == null && isSound(verdict);
  }

  /**
   * False after a node's failure, which the verdict reports.
   *
   * @throws RepriseException where the run finished and still would make no sound baseline
   */
  private static boolean isSound(Verdict verdict) {
    Subject subject = verdict.subject();
    if (!subject.nodeFailures().isEmpty()) {
      return false;
    }
    RecorderHealth health = subject.health();
    if (health.droppedUnwritten() > 0 || !health.losses().isEmpty()) {
      throw RepriseException.refused(
          subject.baseline()
              + " lost frames while it was recorded, so its inputs cannot make a baseline. Record a"
              + " new run");
    }
    if (verdict.topics().stream().allMatch(topic -> topic.replayedFrames() == 0)) {
      throw RepriseException.refused(
          "today's nodes publish nothing on the inputs of "
              + subject.baseline()
              + ", so a baseline would check nothing");
    }
    return true;
  }
}

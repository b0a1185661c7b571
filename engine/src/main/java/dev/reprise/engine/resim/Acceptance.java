package dev.reprise.engine.resim;

import dev.reprise.engine.measure.Totals;
import dev.reprise.engine.outcome.RepriseException;
import dev.reprise.engine.trace.RecorderHealth;
import dev.reprise.engine.verdict.Subject;

/** Whether a resim may become the new baseline. */
final class Acceptance {
  private Acceptance() {}

  /**
   * False after a node's failure, which the verdict reports.
   *
   * @throws RepriseException where the run finished and still would make no sound baseline
   */
  static boolean isSound(Subject subject, Totals totals) {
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
    if (totals.topics().stream().allMatch(topic -> topic.replayedFrames() == 0)) {
      throw RepriseException.refused(
          "today's nodes publish nothing on the inputs of "
              + subject.baseline()
              + ", so a baseline would check nothing");
    }
    return true;
  }
}

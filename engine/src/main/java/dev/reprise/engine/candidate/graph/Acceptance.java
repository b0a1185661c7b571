package dev.reprise.engine.candidate.graph;

import static java.util.stream.Collectors.toSet;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.compare.judge.Judge;
import dev.reprise.engine.compare.tolerance.Tolerances;
import dev.reprise.engine.compare.verdict.Subject;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.recording.trace.RecorderHealth;
import dev.reprise.engine.workspace.graph.Declaration;
import dev.reprise.engine.workspace.graph.Wiring;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes a new baseline: what today's graph gives on a recording's inputs. */
final class Acceptance {
  private Acceptance() {}

  /**
   * @param retime whether a fresh run would have other steps than the recording
   */
  private record Attempt(Verdict verdict, boolean retime) {}

  /**
   * While the recorded steps fit today's graph they are kept, so that only what changed differs.
   * Otherwise the nodes run a second time, on the steps that today's triggers give.
   */
  static Verdict accept(ResimRequest request, RunControl control) {
    Attempt first = run(request, control, Resim.Purpose.ACCEPT);
    return (first.retime() ? run(request, control, Resim.Purpose.ACCEPT_RETIMED) : first).verdict();
  }

  private static Attempt run(ResimRequest request, RunControl control, Resim.Purpose purpose) {
    try (Resim resim = Resim.open(request, control, purpose)) {
      Judge judge = new Judge(resim.strictness(), Tolerances.NONE);
      return resim.run(
          Tolerances.NONE,
          judge,
          measured -> {
            Verdict verdict = judge.verdict(measured);
            if (verdict.unjudged().any()) {
              throw RepriseException.refused(
                  "no baseline was written: " + verdict.unjudged().describe());
            }
            return new Attempt(
                verdict,
                purpose == Resim.Purpose.ACCEPT
                    && (verdict.schedule() != null
                        || wantOtherSteps(resim.recorded().wiring(), measured.wiring())));
          },
          attempt -> !attempt.retime() && isSound(attempt.verdict()));
    }
  }

  /** Steps in which no node fires can come and go with no difference in the schedule. */
  private static boolean wantOtherSteps(Wiring then, @Nullable Wiring now) {
    return now != null
        && !(timers(then).equals(timers(now))
            && now.graph().outsideTopics().containsAll(then.graph().outsideTopics()));
  }

  private static Set<Declaration.Trigger> timers(Wiring wiring) {
    return wiring.declarations().values().stream()
        .map(Declaration::trigger)
        .filter(trigger -> trigger.policy() == Declaration.Policy.PERIOD)
        .collect(toSet());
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
    if (verdict.topics().stream().allMatch(topic -> topic.candidateFrames() == 0)) {
      throw RepriseException.refused(
          "today's nodes publish nothing on the inputs of "
              + subject.baseline()
              + ", so a baseline would check nothing");
    }
    return true;
  }
}

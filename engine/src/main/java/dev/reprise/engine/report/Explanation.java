package dev.reprise.engine.report;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.compare.verdict.DiffSubject;
import dev.reprise.engine.compare.verdict.Divergence;
import dev.reprise.engine.compare.verdict.FieldDifference;
import dev.reprise.engine.compare.verdict.FrameRef;
import dev.reprise.engine.compare.verdict.ProcessSubject;
import dev.reprise.engine.compare.verdict.ScheduleDivergence;
import dev.reprise.engine.compare.verdict.Subject;
import dev.reprise.engine.compare.verdict.TopicResult;
import dev.reprise.engine.compare.verdict.Verdict;
import java.util.ArrayList;
import java.util.List;

/** A verdict and its divergences in plain words, the same in the terminal and in the window. */
public final class Explanation {

  private Explanation() {}

  /** One sentence. */
  public static String of(Verdict verdict) {
    ProcessSubject process = verdict.subject() instanceof ProcessSubject replayed ? replayed : null;
    if (process != null && verdict.exitCode() != ExitCode.REFUSED) {
      return of(verdict, process);
    }
    ScheduleDivergence schedule = verdict.schedule();
    if (process != null) {
      return "Not judged: " + nothingCompared(verdict);
    }
    if (verdict.exitCode() == ExitCode.NODE_FAILED) {
      NodeFailure failure = verdict.subject().nodeFailures().getFirst();
      return "Node '" + failure.nodeId() + "' failed " + failure.when() + ": " + failure.reason();
    }
    if (schedule != null) {
      return of(schedule);
    }
    if (!verdict.judgedViolations().isEmpty()) {
      return verdict.divergences().stream()
          .findFirst()
          .map(
              first ->
                  first.topic()
                      + " first diverges at frame "
                      + first.frame().index()
                      + ": "
                      + what(first, verdict.subject()))
          .orElse(verdict.judgedViolations().getFirst().detail());
    }
    return verdict.passed()
        ? "All "
            + verdict.topics().size()
            + " topic(s) matched "
            + howPassed(verdict).replaceFirst(",$", "")
        : "Not judged: " + nothingCompared(verdict);
  }

  private static String of(Verdict verdict, ProcessSubject process) {
    if (!verdict.subject().nodeFailures().isEmpty()) {
      return "The " + verdict.subject().nodeFailures().getFirst().reason();
    }
    if (verdict.schedule() != null) {
      return of(verdict.schedule());
    }
    if (verdict.passed()) {
      return "Process '"
          + process.process()
          + "' took its "
          + process.deliveries()
          + " input(s) as recorded"
          + (verdict.topics().isEmpty()
              ? ", and has no outputs"
              : ", and all " + verdict.topics().size() + " topic(s) matched " + howPassed(verdict));
    }
    return "Process '"
        + process.process()
        + "': "
        + verdict.divergences().stream()
            .findFirst()
            .map(
                first ->
                    first.topic()
                        + " first diverges at "
                        + where(first, verdict.subject())
                        + ": "
                        + what(first, verdict.subject()))
            .orElse(verdict.violations().getFirst().detail());
  }

  public static String of(ScheduleDivergence schedule) {
    if (!schedule.reason().isEmpty()) {
      return "Inputs were taken differently: " + schedule.reason();
    }
    ScheduleDivergence.Fire baseline = schedule.at().baseline();
    ScheduleDivergence.Fire candidate = schedule.at().candidate();
    if (schedule.betweenSteps()) {
      return "The schedules part near step "
          + schedule.step()
          + ": node '"
          + requireNonNull(candidate).nodeId()
          + "' is now due where the recording has no step";
    }
    if (baseline != null && candidate != null && baseline.step() == candidate.step()) {
      return "The schedules part at step "
          + baseline.step()
          + ": "
          + (baseline.nodeId().equals(candidate.nodeId())
              ? "node '" + baseline.nodeId() + "' now fires on another level or for another time"
              : "node '"
                  + candidate.nodeId()
                  + "' now fires where '"
                  + baseline.nodeId()
                  + "' did");
    }
    boolean lost = baseline != null && baseline.step() == schedule.step();
    return "The schedules part at step "
        + schedule.step()
        + ": node '"
        + requireNonNull(lost ? baseline : candidate).nodeId()
        + (lost ? "' no longer fires there" : "' now fires there, and did not before");
  }

  /** "byte-for-byte", or what the pass needed. */
  public static String howPassed(Verdict verdict) {
    List<String> needed = new ArrayList<>();
    if (verdict.topics().stream()
            .flatMap(topic -> topic.rules().stream())
            .anyMatch(rule -> rule.absorbedFrames() > 0)
        || verdict.topics().stream()
            .anyMatch(
                topic ->
                    !topic.fields().changed().isEmpty()
                        || !topic.fields().schemaChanges().isEmpty())) {
      needed.add("within tolerance");
    } else if (verdict.topics().stream()
        .anyMatch(topic -> topic.fields().encodingOnlyFrames() > 0)) {
      needed.add("in value");
    }
    if (verdict.topics().stream().anyMatch(topic -> topic.marks().unpairedFrames() > 0)) {
      needed.add("apart from the allowed unpaired frames");
    }
    ProcessSubject process = verdict.subject() instanceof ProcessSubject replayed ? replayed : null;
    if (process != null && process.stampedFrames() > 0) {
      needed.add("apart from wall-clock stamps");
    }
    long leftOut =
        verdict.topics().stream().mapToLong(topic -> topic.marks().leftOutFrames()).sum();
    return (needed.isEmpty() ? "byte-for-byte" : String.join(", ", needed))
        + (leftOut == 0 ? "" : " where the runs overlap, leaving out " + leftOut + " frame(s),");
  }

  public static String nothingCompared(Verdict verdict) {
    if (verdict.unjudged().any()) {
      return verdict.unjudged().describe();
    }
    ProcessSubject process = verdict.subject() instanceof ProcessSubject replayed ? replayed : null;
    if (process != null && !process.incomplete().isEmpty()) {
      return "the log is incomplete, so its replay is no verdict: " + process.incomplete();
    }
    if (process != null && verdict.overlapMayExplain()) {
      return "the replay differs, but the recorded threads ran at once from window "
          + process.firstOverlap().getAsLong()
          + " on, and that may be why. `reprise bag accept LOG -o NEW`, with code that you trust,"
          + " makes an exact baseline from the log's inputs. "
          + of(verdict, process);
    }
    if (process != null && verdict.topics().isEmpty()) {
      return "the recorded process took and sent nothing, so nothing is proven. Record it while it"
          + " has work";
    }
    if (verdict.topics().stream().anyMatch(TopicResult::everyFieldIgnored)) {
      return "the tolerance file ignores every field of every topic, so nothing is proven";
    }
    DiffSubject second = verdict.subject() instanceof DiffSubject diff ? diff : null;
    return "no frame was compared, so nothing is proven. "
        + (second == null
            ? "Record or replay enough steps for a node to publish"
            : "No frame found a partner: " + second.pairingAdvice());
  }

  /** "cause", or what it follows from. */
  public static String role(Divergence divergence) {
    if (divergence.unjudged()) {
      return "not judged";
    }
    return divergence.isCause()
        ? "cause"
        : "downstream of " + String.join(", ", divergence.downstreamOf());
  }

  /** What differs in the frame. */
  public static String what(Divergence divergence, Subject subject) {
    FrameRef baseline = divergence.baseline();
    FrameRef candidate = divergence.candidate();
    if (baseline == null || candidate == null) {
      return baseline == null
          ? "inserted; the baseline has no such frame"
          : "dropped; only the baseline has this frame";
    }
    if (!divergence.fields().isEmpty()) {
      return field(divergence.fields().getFirst(), subject);
    }
    return divergence.remark().isEmpty()
        ? "recorded at %s %d, replayed at %1$s %d"
            .formatted(subject.words().step, baseline.step(), candidate.step())
        : divergence.remark();
  }

  public static String field(FieldDifference field, Subject subject) {
    boolean resim = !(subject instanceof DiffSubject);
    return "field '"
        + field.path()
        + (resim ? "': recorded " : "': baseline ")
        + field.baselineText()
        + (resim ? ", replayed " : ", candidate ")
        + field.candidateText();
  }

  /** The frame, step and node. */
  public static String where(Divergence divergence, Subject subject) {
    FrameRef frame = divergence.frame();
    return "frame "
        + frame.index()
        + (frame.step() == FrameRef.NO_STEP ? "" : ", " + subject.words().step + " " + frame.step())
        + (frame.node() == null ? "" : ", node '" + frame.node() + "'");
  }

  /** How many frames fail. */
  public static String extent(TopicResult topic) {
    List<String> parts = new ArrayList<>();
    if (topic.pairedFrames() > 0) {
      parts.add(topic.divergedFrames() + " of " + topic.pairedFrames() + " frame(s) differ");
    }
    if (!topic.marks().tolerated().isEmpty()) {
      parts.add(topic.marks().tolerated().cardinality() + " more differ and pass");
    }
    if (!topic.marks().missing().isEmpty()) {
      parts.add(topic.marks().missing().cardinality() + " missing");
    }
    if (!topic.marks().extra().isEmpty()) {
      parts.add(topic.marks().extra().cardinality() + " extra");
    }
    return String.join(", ", parts);
  }
}

package dev.reprise.engine.report;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.compare.verdict.Deviation;
import dev.reprise.engine.compare.verdict.DiffSubject;
import dev.reprise.engine.compare.verdict.Divergence;
import dev.reprise.engine.compare.verdict.FrameRef;
import dev.reprise.engine.compare.verdict.GraphSubject;
import dev.reprise.engine.compare.verdict.ProcessSubject;
import dev.reprise.engine.compare.verdict.RecordingSubject;
import dev.reprise.engine.compare.verdict.ScheduleDivergence;
import dev.reprise.engine.compare.verdict.Subject;
import dev.reprise.engine.compare.verdict.TopicResult;
import dev.reprise.engine.compare.verdict.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** A verdict and its divergences in plain words, the same in the terminal and in the window. */
public final class Explanation {

  private Explanation() {}

  /** One sentence. */
  public static String of(Verdict verdict) {
    return verdict.exitCode() == ExitCode.REFUSED
        ? "Not judged: " + whyNotJudged(verdict)
        : outcome(verdict);
  }

  private static String outcome(Verdict verdict) {
    Subject subject = verdict.subject();
    if (!subject.nodeFailures().isEmpty() && !verdict.unjudged().failure()) {
      NodeFailure failure = subject.nodeFailures().getFirst();
      return switch (subject) {
        case ProcessSubject _ -> "The " + failure.reason();
        case GraphSubject _, DiffSubject _, RecordingSubject _ ->
            "Node '" + failure.nodeId() + "' failed " + failure.when() + ": " + failure.reason();
      };
    }
    if (verdict.schedule() != null) {
      return of(verdict.schedule());
    }
    if (!verdict.framesFail() && !verdict.brokenRequirements().isEmpty()) {
      return "The " + RequirementReport.describe(verdict.brokenRequirements().getFirst());
    }
    return switch (subject) {
      case RecordingSubject _ ->
          verdict.passed() ? held(verdict) : firstFailure(verdict, Explanation::of);
      case GraphSubject _, DiffSubject _ ->
          verdict.passed()
              ? "All " + matched(verdict, false)
              : firstFailure(
                  verdict,
                  first ->
                      first.topic()
                          + " first diverges at frame "
                          + first.frame().index()
                          + ": "
                          + what(first));
      case ProcessSubject log when verdict.passed() ->
          "Process '"
              + log.process()
              + "' took its "
              + log.deliveries()
              + " input(s) as recorded, and "
              + (verdict.topics().isEmpty()
                  ? "has no outputs"
                  : "all " + matched(verdict, log.stampedFrames() > 0));
      case ProcessSubject log ->
          "Process '" + log.process() + "': " + firstFailure(verdict, Explanation::of);
    };
  }

  private static String matched(Verdict verdict, boolean stampsLeftOut) {
    return verdict.topics().size()
        + " topic(s) matched "
        + howPassed(Compared.of(verdict).topics(), stampsLeftOut)
        + (verdict.requirements().isEmpty() ? "" : ", and " + held(verdict));
  }

  private static String held(Verdict verdict) {
    return RequirementReport.all(verdict).stream().filter(RequirementReport::held).count()
        + " of "
        + verdict.requirements().size()
        + " check(s) held";
  }

  private static String firstFailure(Verdict verdict, Function<Divergence, String> words) {
    return verdict.divergences().stream()
        .findFirst()
        .map(first -> words.apply(first) + trajectoryError(verdict, first.topic()))
        .or(
            () ->
                ViolationText.all(verdict).stream()
                    .filter(found -> !verdict.unjudged().topics().contains(found.topic()))
                    .map(Findings.TopicViolation::detail)
                    .findFirst())
        .orElseThrow();
  }

  private static String trajectoryError(Verdict verdict, String topic) {
    return Optional.ofNullable(verdict.evidence().topics().get(topic)).stream()
        .flatMap(shown -> shown.deviations().stream())
        .flatMap(
            found ->
                found instanceof Deviation.Trajectory error ? Stream.of(error) : Stream.empty())
        .findFirst()
        .map(error -> "; " + DeviationText.of(error))
        .orElse("");
  }

  static String of(Divergence first) {
    return first.topic() + " first diverges at " + where(first) + ": " + what(first);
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
          + "' is now due where the baseline has no step";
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
  public static String howPassed(List<TopicReport> topics, boolean stampsLeftOut) {
    List<String> needed =
        new ArrayList<>(
            switch (Match.of(topics)) {
              case SAME_BYTES -> List.<String>of();
              case SAME_VALUES -> List.of("in value");
              case WITHIN_TOLERANCE -> List.of("within tolerance");
            });
    if (topics.stream().anyMatch(topic -> topic.frames().unpairedFrames() > 0)) {
      needed.add("apart from the allowed unpaired frames");
    }
    if (stampsLeftOut) {
      needed.add("apart from wall-clock stamps");
    }
    long leftOut = topics.stream().mapToLong(topic -> topic.frames().leftOutFrames()).sum();
    return (needed.isEmpty() ? "byte-for-byte" : String.join(", ", needed))
        + (leftOut == 0 ? "" : " where the runs overlap, leaving out " + leftOut + " frame(s)");
  }

  /** For a verdict that neither passes nor fails: why, and what to do. */
  public static String whyNotJudged(Verdict verdict) {
    if (verdict.unjudged().any()) {
      return verdict.unjudged().describe();
    }
    return switch (verdict.subject()) {
      case ProcessSubject log when !log.incomplete().isEmpty() ->
          "the log is incomplete, so its replay is no verdict: " + log.incomplete();
      case ProcessSubject log when verdict.overlapMayExplain() ->
          "the replay differs, but the recorded threads ran at once from step "
              + log.firstOverlap().getAsLong()
              + " on, and that may be why. `reprise bag accept LOG -o NEW`, with code that you"
              + " trust, makes an exact baseline from the log's inputs. "
              + outcome(verdict);
      case ProcessSubject _ when verdict.topics().isEmpty() ->
          "the recorded process took and sent nothing, so nothing is proven. Record it while it has"
              + " work";
      case Subject _
          when !verdict.requirements().isEmpty() && !verdict.uncheckedChanges().isEmpty() ->
          "the tolerance file ignores every field of every topic, and no check held on the values"
              + " of "
              + String.join(", ", verdict.uncheckedChanges())
              + ", which changed. Add a check on each, or compare some field";
      case Subject _ when verdict.topics().stream().anyMatch(TopicResult::everyFieldIgnored) ->
          "the tolerance file ignores every field of every topic, so nothing is proven";
      case RecordingSubject _ ->
          verdict.requirements().isEmpty()
              ? "the tolerance file has no `checks`, so nothing is proven"
              : "no check was decided, so nothing is proven";
      case DiffSubject diff ->
          "no frame was compared, so nothing is proven. No frame found a partner: "
              + diff.pairingAdvice();
      case GraphSubject _, ProcessSubject _ ->
          "no frame was compared, so nothing is proven. Record or replay enough steps for a node to"
              + " publish";
    };
  }

  /** What differs in the frame. */
  public static String what(Divergence divergence) {
    FrameRef baseline = divergence.baseline();
    FrameRef candidate = divergence.candidate();
    if (baseline == null || candidate == null) {
      return baseline == null
          ? "inserted; the baseline has no such frame"
          : "dropped; only the baseline has this frame";
    }
    if (!divergence.fields().isEmpty()) {
      return FirstDivergence.Field.of(divergence.fields().getFirst()).describe();
    }
    return divergence.remark().isEmpty()
        ? moved(baseline.step(), candidate.step())
        : divergence.remark();
  }

  static String moved(long baselineStep, long candidateStep) {
    return "moved from step " + baselineStep + " to step " + candidateStep;
  }

  /** The frame, step and node. */
  static String where(Divergence divergence) {
    FrameRef frame = divergence.frame();
    return "frame "
        + frame.index()
        + (frame.step() == FrameRef.NO_STEP ? "" : ", step " + frame.step())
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

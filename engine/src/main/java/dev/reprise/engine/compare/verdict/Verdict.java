package dev.reprise.engine.compare.verdict;

import dev.reprise.engine.base.ExitCode;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The result of a comparison.
 *
 * @param topics every topic with a frame on either side: causes, then downstream, then the rest
 * @param recordingViolations those that belong to no compared topic
 * @param notes all that was left out or forgiven
 * @param toleranceFile empty where there was none
 * @param unjudged what differs and is not held against the code
 */
public record Verdict(
    Subject subject,
    long stepsReplayed,
    List<TopicResult> topics,
    List<Violation.RecordSideTapLoss> recordingViolations,
    @Nullable ScheduleDivergence schedule,
    ReadLog readLog,
    List<String> warnings,
    List<String> notes,
    String toleranceFile,
    PairJudge pairs,
    Evidence evidence,
    Unjudged unjudged) {

  public ExitCode exitCode() {
    if (subject instanceof ProcessSubject process && !process.incomplete().isEmpty()) {
      return ExitCode.REFUSED;
    }
    if (!subject.nodeFailures().isEmpty() && !unjudged.failure()) {
      return ExitCode.NODE_FAILED;
    }
    if (overlapMayExplain()) {
      return ExitCode.REFUSED;
    }
    boolean comparedNothing = topics.stream().allMatch(topic -> topic.pairedFrames() == 0);
    // Two recordings with no pair were not lined up. A resim with none has still shown what its
    // nodes do.
    if (comparedNothing && subject instanceof DiffSubject) {
      return ExitCode.REFUSED;
    }
    if (schedule != null) {
      return ExitCode.SCHEDULE_DIVERGED;
    }
    if (framesFail()) {
      return ExitCode.DATA_DIVERGED;
    }
    if (unjudged.any()) {
      return ExitCode.REFUSED;
    }
    // A process that only listens has still been shown to take what it took.
    if (subject instanceof ProcessSubject process && topics.isEmpty() && process.deliveries() > 0) {
      return ExitCode.PASS;
    }
    return topics.stream().allMatch(topic -> topic.pairedFrames() == 0 || topic.everyFieldIgnored())
        ? ExitCode.REFUSED
        : ExitCode.PASS;
  }

  /** Whether a process's replay differs, but only after its recorded threads had run at once. */
  public boolean overlapMayExplain() {
    if (!(subject instanceof ProcessSubject process)
        || process.firstOverlap().isEmpty()
        || !process.incomplete().isEmpty()) {
      return false;
    }
    return LongStream.concat(
                divergences().stream().mapToLong(divergence -> divergence.frame().step()),
                Stream.ofNullable(schedule).mapToLong(ScheduleDivergence::step))
            .min()
            .orElse(-1)
        >= process.firstOverlap().getAsLong();
  }

  public Verdict withNotes(List<String> more) {
    return new Verdict(
        subject,
        stepsReplayed,
        topics,
        recordingViolations,
        schedule,
        readLog,
        warnings,
        Stream.concat(notes.stream(), more.stream()).toList(),
        toleranceFile,
        pairs,
        evidence,
        unjudged);
  }

  public boolean passed() {
    return exitCode() == ExitCode.PASS;
  }

  public long topicsPassed() {
    return topics.stream().filter(TopicResult::passed).count();
  }

  public List<Violation> violations() {
    return Stream.<Violation>concat(
            topics.stream().flatMap(topic -> topic.violations().stream()),
            recordingViolations.stream())
        .toList();
  }

  /** Whether anything fails that is not {@link #unjudged}. */
  public boolean framesFail() {
    return !recordingViolations.isEmpty() || !judgedTopics().stream().allMatch(TopicResult::passed);
  }

  /** Without those that are {@link #unjudged}. */
  public List<TopicResult> judgedTopics() {
    return topics.stream().filter(topic -> !unjudged.topics().contains(topic.topic())).toList();
  }

  /** Of the judged topics, causes first. */
  public List<Divergence> divergences() {
    return judgedTopics().stream().flatMap(topic -> Stream.ofNullable(topic.first())).toList();
  }
}

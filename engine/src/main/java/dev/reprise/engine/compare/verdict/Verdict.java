package dev.reprise.engine.compare.verdict;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.compare.requirement.Requirement;
import dev.reprise.engine.compare.requirement.RequirementResult;
import java.util.Collections;
import java.util.Comparator;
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
 * @param requirements what the candidate made of the tolerance file's checks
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
    Unjudged unjudged,
    List<RequirementResult> requirements) {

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
    if (comparedNothing && needsPairs() && brokenRequirements().isEmpty()) {
      return ExitCode.REFUSED;
    }
    if (schedule != null) {
      return ExitCode.SCHEDULE_DIVERGED;
    }
    if (framesFail() || !brokenRequirements().isEmpty()) {
      return ExitCode.DATA_DIVERGED;
    }
    if (unjudged.any()) {
      return ExitCode.REFUSED;
    }
    if (isProvenByRequirements()) {
      return ExitCode.PASS;
    }
    // A process that only listens has still been shown to take what it took.
    if (subject instanceof ProcessSubject process && topics.isEmpty() && process.deliveries() > 0) {
      return ExitCode.PASS;
    }
    return topics.stream().allMatch(topic -> topic.pairedFrames() == 0 || topic.everyFieldIgnored())
        ? ExitCode.REFUSED
        : ExitCode.PASS;
  }

  /**
   * Two recordings with no pair were not lined up. A resim with none has still shown what its nodes
   * do.
   */
  private boolean needsPairs() {
    return switch (subject) {
      case DiffSubject _ -> true;
      case GraphSubject _, ProcessSubject _, RecordingSubject _ -> false;
    };
  }

  /** Without those that read a topic which is {@link #unjudged}. */
  public List<RequirementResult> brokenRequirements() {
    return requirements.stream()
        .filter(
            result ->
                result.status() == RequirementResult.Status.BROKEN
                    && Collections.disjoint(result.topics(), unjudged.topics()))
        .toList();
  }

  /**
   * Whether checks stand in for the comparison. One that held on a replay's inputs alone says
   * nothing of the code.
   */
  private boolean isProvenByRequirements() {
    if (subject instanceof RecordingSubject) {
      return requirements.stream()
          .anyMatch(result -> result.status() == RequirementResult.Status.HELD);
    }
    return uncheckedChanges().isEmpty()
        && topics.stream().anyMatch(topic -> topic.pairedFrames() > 0 && hasCheckedValues(topic));
  }

  /** The topics that differ, though every field is ignored and no check held on their values. */
  public List<String> uncheckedChanges() {
    return topics.stream()
        .filter(topic -> topic.everyFieldIgnored() && !topic.marks().tolerated().isEmpty())
        .filter(topic -> !hasCheckedValues(topic))
        .map(TopicResult::topic)
        .toList();
  }

  private boolean hasCheckedValues(TopicResult topic) {
    return requirements.stream()
        .anyMatch(
            result ->
                result.status() == RequirementResult.Status.HELD
                    && !(result.requirement() instanceof Requirement.MaxGap)
                    && result.topics().contains(topic.topic()));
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
        unjudged,
        requirements);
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
    return judgedTopics().stream()
        .flatMap(TopicResult::divergences)
        .sorted(Comparator.comparing(first -> !first.mayBeCause()))
        .toList();
  }
}

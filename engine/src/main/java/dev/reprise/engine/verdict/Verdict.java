package dev.reprise.engine.verdict;

import dev.reprise.engine.outcome.ExitCode;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The result of a comparison.
 *
 * @param topics every topic with a frame on either side: causes, then downstream, then the rest
 * @param recordingViolations those that belong to no compared topic
 */
public record Verdict(
    Subject subject,
    long stepsReplayed,
    List<TopicResult> topics,
    List<Violation> recordingViolations,
    @Nullable ScheduleDivergence schedule,
    ReadLog readLog) {

  public ExitCode exitCode() {
    if (!subject.nodeFailures().isEmpty()) {
      return ExitCode.NODE_FAILED;
    }
    if (schedule != null) {
      return ExitCode.SCHEDULE_DIVERGED;
    }
    if (!violations().isEmpty()) {
      return ExitCode.DATA_DIVERGED;
    }
    return topics.stream().anyMatch(topic -> topic.pairedFrames() > 0)
        ? ExitCode.PASS
        : ExitCode.REFUSED;
  }

  public boolean passed() {
    return exitCode() == ExitCode.PASS;
  }

  public long topicsPassed() {
    return topics.stream().filter(TopicResult::passed).count();
  }

  public List<Violation> violations() {
    return Stream.concat(
            topics.stream().flatMap(topic -> topic.violations().stream()),
            recordingViolations.stream())
        .toList();
  }

  /** Causes first. */
  public List<Divergence> divergences() {
    return topics.stream().flatMap(topic -> Stream.ofNullable(topic.first())).toList();
  }
}

package dev.reprise.engine.report;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.compare.verdict.DiffSubject;
import dev.reprise.engine.compare.verdict.GraphSubject;
import dev.reprise.engine.compare.verdict.ProcessSubject;
import dev.reprise.engine.compare.verdict.ReadLog;
import dev.reprise.engine.compare.verdict.RecordingSubject;
import dev.reprise.engine.compare.verdict.ScheduleDivergence;
import dev.reprise.engine.compare.verdict.Subject;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.compare.verdict.Violation;
import dev.reprise.engine.recording.trace.RecorderHealth;
import dev.reprise.engine.recording.trace.RecorderStamp;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The part of a report that Cerulion's has too, with the keys in its order.
 *
 * @param recorder the baseline's stamp, as it is stored; likewise {@code recordHealth}
 */
public record Findings(
    boolean passed,
    List<Failure> nodeFailures,
    @JsonProperty("ticks_replayed") long steps,
    long topicsChecked,
    long topicsPassed,
    List<TopicViolation> violations,
    @JsonInclude(Include.NON_EMPTY) List<String> ros2EntriesSkipped,
    @JsonProperty("trace_divergence") @Nullable Schedule schedule,
    List<EnvironmentChange> envDivergence,
    @Nullable JsonNode recorder,
    @Nullable JsonNode recordHealth,
    @JsonInclude(Include.NON_NULL) @Nullable ReadDivergence readLogDivergence,
    @Nullable ReadStatus readLog,
    @JsonInclude(Include.NON_EMPTY) List<Rank> rankExecution,
    @Nullable Coordination coordination,
    List<String> divergenceClasses,
    int reportVersion) {
  static final int VERSION = 1;

  /**
   * @param step null outside any step
   * @param unjudged whether state that was not restored may explain it
   */
  public record Failure(
      String nodeId,
      String reason,
      @Nullable Long step,
      String stackTrace,
      @JsonInclude(Include.NON_DEFAULT) boolean unjudged) {
    static Failure of(NodeFailure failure, boolean unjudged) {
      Long step = failure.step() == NodeFailure.NO_STEP ? null : Long.valueOf(failure.step());
      return new Failure(failure.nodeId(), failure.reason(), step, failure.stackTrace(), unjudged);
    }

    public NodeFailure asNodeFailure() {
      return new NodeFailure(
          nodeId, requireNonNullElse(step, NodeFailure.NO_STEP), reason, stackTrace);
    }
  }

  public record TopicViolation(
      String topic, @JsonProperty("class") Violation violation, String detail) {
    public TopicViolation {
      violation = requireNonNullElse(violation, new Violation.Unknown());
    }
  }

  /** The first fire at which the schedules differ, and those around it. */
  public record Schedule(
      long position,
      String detail,
      @JsonProperty("recorded") ScheduleDivergence.@Nullable Fire baseline,
      @JsonProperty("replayed") ScheduleDivergence.@Nullable Fire candidate,
      List<ScheduleDivergence.Row> context) {
    static Schedule of(ScheduleDivergence schedule, Subject subject) {
      ScheduleDivergence.Row at = schedule.at();
      String detail =
          switch (subject) {
            case DiffSubject _ -> Explanation.of(schedule);
            case GraphSubject _, ProcessSubject _, RecordingSubject _ -> schedule.detail();
          };
      return new Schedule(at.position(), detail, at.baseline(), at.candidate(), schedule.context());
    }

    /** The earlier of the two fires. Cerulion names none for a free run. */
    public Optional<ScheduleDivergence.Fire> partingFire() {
      return Stream.concat(Stream.ofNullable(baseline), Stream.ofNullable(candidate))
          .min(Comparator.comparingLong(ScheduleDivergence.Fire::step));
    }
  }

  public record EnvironmentChange(String detail) {}

  public record ReadDivergence(int divergingEdges, long divergingSteps, List<Edge> edges) {
    static ReadDivergence of(ReadLog log) {
      return new ReadDivergence(
          log.diverged().size(),
          log.divergingSteps(),
          log.diverged().stream()
              .map(edge -> new Edge(edge.nodeId(), edge.input(), edge.step(), edge.detail()))
              .toList());
    }
  }

  public record Edge(String nodeId, String input, long step, String detail) {}

  /**
   * @param status null for one that only Cerulion has
   */
  @JsonInclude(Include.NON_NULL)
  public record ReadStatus(ReadLog.@Nullable Status status, @Nullable Integer edgesCompared) {
    static ReadStatus of(ReadLog log) {
      boolean clean = log.status() == ReadLog.Status.VERIFIED_CLEAN;
      return new ReadStatus(log.status(), clean ? Integer.valueOf(log.edgesCompared()) : null);
    }
  }

  /**
   * @param bounded whether a duration limited the replay
   */
  @JsonInclude(Include.NON_NULL)
  public record Rank(
      int rank,
      long stepsExecuted,
      @Nullable Long firstStep,
      @Nullable Long lastStep,
      boolean bounded) {
    static Rank of(Subject subject, long steps) {
      return switch (subject) {
        case GraphSubject graph ->
            new Rank(0, steps, graph.firstStep(), graph.firstStep() + steps - 1, graph.bounded());
        case ProcessSubject _ -> new Rank(0, steps, 0L, steps - 1, false);
        // Two recordings need not start at the same step.
        case DiffSubject _, RecordingSubject _ -> new Rank(0, steps, null, null, false);
      };
    }
  }

  public record Coordination(String mode, boolean inferred) {}

  public List<Edge> divergedReads() {
    return readLogDivergence == null ? List.of() : readLogDivergence.edges();
  }

  /** Whether a node failed, or the schedule diverged. */
  public boolean blamesANode() {
    return !nodeFailures.isEmpty() || schedule != null;
  }

  static Findings of(Verdict verdict) {
    Subject subject = verdict.subject();
    ScheduleDivergence schedule = verdict.schedule();
    ReadLog reads = verdict.readLog();
    return new Findings(
        verdict.passed(),
        subject.nodeFailures().stream()
            .map(failure -> Failure.of(failure, verdict.unjudged().failure()))
            .toList(),
        verdict.stepsReplayed(),
        verdict.topics().size(),
        verdict.topicsPassed(),
        ViolationText.all(verdict),
        subject instanceof GraphSubject graph ? graph.ros2EntriesSkipped() : List.of(),
        schedule == null ? null : Schedule.of(schedule, subject),
        List.of(),
        subject.recorder().json(),
        health(subject.health()),
        reads.status() == ReadLog.Status.DIVERGED ? ReadDivergence.of(reads) : null,
        ReadStatus.of(reads),
        verdict.stepsReplayed() == 0
            ? List.of()
            : List.of(Rank.of(subject, verdict.stepsReplayed())),
        new Coordination(
            subject.recorder().coordination(), subject.recorder().coordinationInferred()),
        classes(verdict),
        VERSION);
  }

  /** Of a check that ended before it compared anything. */
  static Findings none(boolean passed) {
    return new Findings(
        passed,
        List.of(),
        0,
        0,
        0,
        List.of(),
        List.of(),
        null,
        List.of(),
        null,
        Json.object().put("status", "absent"),
        null,
        ReadStatus.of(ReadLog.NOT_EXERCISED),
        List.of(),
        new Coordination(RecorderStamp.LOCKSTEP, true),
        List.of(),
        VERSION);
  }

  private static JsonNode health(RecorderHealth health) {
    ObjectNode json = Json.object().put("status", health.status());
    if (health.json() != null) {
      health.json().forEachEntry(json::putIfAbsent);
    }
    return json;
  }

  private static List<String> classes(Verdict verdict) {
    List<String> classes = new ArrayList<>();
    if (verdict.schedule() != null) {
      classes.add("fire-schedule divergence");
    }
    if (!verdict.violations().isEmpty()) {
      classes.add("frame-content divergence");
    }
    if (verdict.readLog().status() == ReadLog.Status.DIVERGED) {
      classes.add("edge-read divergence");
    }
    return classes;
  }
}

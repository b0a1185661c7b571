package dev.reprise.views.model;

import static java.util.Objects.requireNonNullElse;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.text.Phrases;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.verdict.Role;
import dev.reprise.engine.compare.verdict.ScheduleDivergence;
import dev.reprise.engine.compare.verdict.Violation;
import dev.reprise.engine.recording.trace.Change;
import dev.reprise.engine.report.CheckReport;
import dev.reprise.engine.report.Findings;
import dev.reprise.engine.report.ReportedTopic;
import dev.reprise.engine.report.RequirementReport;
import dev.reprise.engine.report.StoredFrame;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A report's findings, placed on whatever lanes are available. */
public final class ReportFindings {
  private static final int STACK_LINES = 6;

  private final CheckReport report;
  private final List<Lane> lanes;
  private final long originNs;

  /** Null where only a saved report tells of them. */
  private final @Nullable List<Change> changes;

  public ReportFindings(CheckReport report, Inspection inspection) {
    this(report, inspection.lanes(), inspection.originNs(), null);
  }

  ReportFindings(
      CheckReport report, List<Lane> lanes, long originNs, @Nullable List<Change> changes) {
    this.report = report;
    this.lanes = lanes;
    this.originNs = originNs;
    this.changes = changes;
  }

  /** Nodes, then topics in the report's order, then the checks that may follow from those. */
  public List<Finding> all() {
    List<ReportedTopic> failed =
        report.failedTopics().stream().flatMap(ReportedTopic::perCause).toList();
    return Stream.of(
            failures(),
            schedule(),
            IntStream.range(0, failed.size())
                .mapToObj(place -> ofTopic(failed.get(place), place == 0)),
            checks())
        .flatMap(Function.identity())
        .toList();
  }

  /** The nodes that failed, and the one whose fire left the baseline's schedule. */
  public List<Finding> ofNodes() {
    return Stream.concat(failures(), schedule()).toList();
  }

  private Stream<Finding> failures() {
    return report.findings().nodeFailures().stream()
        .map(
            failure ->
                new Finding(
                    failure.nodeId(),
                    failure.unjudged() ? Mark.DOWNSTREAM : Mark.CAUSE,
                    "failed " + failure.asNodeFailure().when(),
                    failure.reason(),
                    failure.stackTrace().lines().limit(STACK_LINES).map(String::strip).toList(),
                    fire(failure.nodeId(), failure.step(), lanes),
                    "",
                    null,
                    changesOf(failure.nodeId(), !failure.unjudged())));
  }

  private Stream<Finding> schedule() {
    Findings.Schedule schedule = report.findings().schedule();
    if (schedule == null) {
      return Stream.empty();
    }
    String what =
        report.result().exitCode() == ExitCode.SCHEDULE_DIVERGED
            ? report.result().summary()
            : schedule.detail();
    ScheduleDivergence.Fire fire = schedule.partingFire().orElse(null);
    if (fire == null) {
      return Stream.of(
          new Finding(
              "The schedule",
              Mark.CAUSE,
              "schedule",
              what,
              List.of(),
              null,
              "",
              null,
              changesOf(null, true)));
    }
    EventRef event = fire(fire.nodeId(), fire.step(), lanes);
    RateChange rate = event == null ? null : event.lane().rateChange();
    return Stream.of(
        new Finding(
            fire.nodeId(),
            Mark.CAUSE,
            Phrases.join(" · ", "schedule", time(event), "step " + fire.step()),
            rate == null ? what : fire.nodeId() + " fires " + rate.describe(),
            rate == null ? List.of() : List.of(what),
            event,
            "",
            null,
            changesOf(fire.nodeId(), true)));
  }

  private Stream<Finding> checks() {
    return report.brokenRequirements().stream()
        .map(
            broken -> {
              EventRef event = moment(broken, lanes);
              return new Finding(
                  broken.name(),
                  Mark.CAUSE,
                  Phrases.join(" · ", "broken check", time(event)),
                  broken.detail(),
                  List.of(),
                  event,
                  "",
                  null,
                  NodeChanges.NONE);
            });
  }

  /** A cause also answers for what changed in the run as a whole. */
  private NodeChanges changesOf(@Nullable String node, boolean isCause) {
    if (changes == null) {
      return isCause ? new NodeChanges(List.of(), report.remarks().changes()) : NodeChanges.NONE;
    }
    return new NodeChanges(
        changes.stream()
            .filter(change -> change.node() == null ? isCause : change.node().equals(node))
            .toList(),
        List.of());
  }

  private String time(@Nullable EventRef event) {
    return event == null ? "" : Wording.time(event.timeNs(), originNs);
  }

  /** The candidate's frame at which a check broke, on the first topic that it reads. */
  private static @Nullable EventRef moment(RequirementReport broken, List<Lane> lanes) {
    long startNs =
        lanes.stream()
            .map(lane -> lane.events(Side.CANDIDATE))
            .filter(events -> events.size() > 0)
            .mapToLong(events -> events.timeNs(0))
            .min()
            .orElse(0);
    long timeNs = startNs + Math.round(requireNonNullElse(broken.atSeconds(), 0.0) * 1e9);
    return lanes.stream()
        .filter(lane -> lane instanceof TopicLane && broken.topics().contains(lane.name()))
        .findFirst()
        .map(
            lane ->
                EventRef.at(
                    lane, Side.CANDIDATE, lane.events(Side.CANDIDATE).firstAtOrAfter(timeNs)))
        .orElse(null);
  }

  /** A lane that a verdict has marked knows its fire. On any other, the step finds it. */
  private static @Nullable EventRef fire(String nodeId, @Nullable Long step, List<Lane> lanes) {
    for (Lane lane : lanes) {
      if (lane instanceof NodeLane node && node.name().equals(nodeId)) {
        return node.fault() != null || node.baseline() == null || step == null
            ? node.fault()
            : EventRef.at(node, Side.BASELINE, node.baseline().firstFromStep(step));
      }
    }
    return null;
  }

  private Finding ofTopic(ReportedTopic topic, boolean leads) {
    TopicLane lane =
        lanes.stream()
            .flatMap(
                any ->
                    any instanceof TopicLane named && named.name().equals(topic.name())
                        ? Stream.of(named)
                        : Stream.empty())
            .findFirst()
            .orElse(null);
    EventRef event = lane == null ? null : frame(topic, lane);
    TopicWords words = new TopicWords(topic, lane);
    Optional<StoredFrame> first = topic.frame(Side.BASELINE).or(() -> topic.frame(Side.CANDIDATE));
    String frame =
        event != null
            ? "frame " + event.index()
            : first.map(stored -> "frame " + stored.index()).orElse("");
    Worst worst = words.rate() != null ? null : Worst.of(topic.stored()).orElse(null);
    EventRef atWorst =
        lane == null || worst == null
            ? null
            : EventRef.at(lane, Side.BASELINE, worst.baselineIndex());
    return new Finding(
        topic.name(),
        words.rate() == null ? mark(topic) : Mark.RETIMED,
        Phrases.join(" · ", topic.roleLabel(), time(event), frame),
        words.sentence(),
        words.details(),
        event,
        words.fieldAfterStamp(),
        worst == null
            ? null
            : worst.at(atWorst == null ? "frame " + worst.baselineIndex() : time(atWorst)),
        changesOf(
            first.map(StoredFrame::nodeId).orElse(null),
            topic.role() == Role.CAUSE || (topic.role() == Role.UNKNOWN && leads)));
  }

  private static @Nullable EventRef frame(ReportedTopic topic, Lane lane) {
    if (topic.index(Side.BASELINE).isEmpty() && topic.index(Side.CANDIDATE).isPresent()) {
      return EventRef.at(lane, Side.CANDIDATE, topic.index(Side.CANDIDATE).getAsLong());
    }
    EventRef inBaseline = EventRef.at(lane, Side.BASELINE, topic.index(Side.BASELINE).orElse(0));
    return inBaseline == null ? EventRef.at(lane, Side.CANDIDATE, 0) : inBaseline;
  }

  private static Mark mark(ReportedTopic topic) {
    if (topic.unjudged() || topic.role() == Role.DOWNSTREAM) {
      return Mark.DOWNSTREAM;
    }
    if (topic.role() == Role.UNKNOWN && topic.isUnpaired()) {
      return topic.index(Side.BASELINE).isPresent() ? Mark.MISSING : Mark.EXTRA;
    }
    return topic.violations(Violation.RecordSideTapLoss.class).findAny().isPresent()
        ? Mark.MISSING
        : Mark.CAUSE;
  }
}

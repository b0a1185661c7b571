package dev.reprise.views.model;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.verdict.Role;
import dev.reprise.engine.compare.verdict.Violation;
import dev.reprise.engine.report.CheckReport;
import dev.reprise.engine.report.Findings;
import dev.reprise.engine.report.FirstDivergence;
import dev.reprise.engine.report.ReportedTopic;
import dev.reprise.engine.report.RequirementReport;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A report's findings, placed on whatever lanes are available. */
public final class ReportFindings {
  private ReportFindings() {}

  /** Nodes first, then topics in the report's order. */
  public static List<Finding> all(CheckReport report, List<Lane> lanes) {
    return Stream.concat(
            ofNodes(report, lanes).stream(),
            report.failedTopics().stream().map(topic -> ofTopic(topic, lanes)))
        .toList();
  }

  /** The nodes that failed, the one whose fire left the baseline's schedule, and broken checks. */
  public static List<Finding> ofNodes(CheckReport report, List<Lane> lanes) {
    List<Finding> findings = new ArrayList<>();
    for (Findings.Failure failure : report.findings().nodeFailures()) {
      findings.add(
          new Finding(
              failure.nodeId(),
              failure.unjudged() ? Mark.DOWNSTREAM : Mark.CAUSE,
              "failed " + failure.asNodeFailure().when(),
              failure.reason(),
              fire(failure.nodeId(), failure.step(), lanes)));
    }
    Findings.Schedule schedule = report.findings().schedule();
    if (schedule != null) {
      String what =
          report.exitCode() == ExitCode.SCHEDULE_DIVERGED ? report.summary() : schedule.detail();
      findings.add(
          schedule
              .partingFire()
              .map(
                  fire ->
                      new Finding(
                          fire.nodeId(),
                          Mark.CAUSE,
                          "schedule · step " + fire.step(),
                          what,
                          fire(fire.nodeId(), fire.step(), lanes)))
              .orElse(new Finding("The schedule", Mark.CAUSE, "schedule", what, null)));
    }
    report
        .brokenRequirements()
        .forEach(
            broken ->
                findings.add(
                    new Finding(
                        broken.name(),
                        Mark.CAUSE,
                        "broken check",
                        broken.detail(),
                        moment(broken, lanes))));
    return findings;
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

  private static Finding ofTopic(ReportedTopic topic, List<Lane> lanes) {
    return new Finding(
        topic.name(),
        mark(topic),
        where(topic),
        String.join("\n", topic.what()),
        lanes.stream()
            .filter(lane -> lane instanceof TopicLane && lane.name().equals(topic.name()))
            .findFirst()
            .map(lane -> frame(topic, lane))
            .orElse(null));
  }

  private static @Nullable EventRef frame(ReportedTopic topic, Lane lane) {
    if (topic.index(Side.BASELINE).isEmpty() && topic.index(Side.CANDIDATE).isPresent()) {
      return EventRef.at(lane, Side.CANDIDATE, topic.index(Side.CANDIDATE).getAsLong());
    }
    EventRef inBaseline = EventRef.at(lane, Side.BASELINE, topic.index(Side.BASELINE).orElse(0));
    return inBaseline == null ? EventRef.at(lane, Side.CANDIDATE, 0) : inBaseline;
  }

  private static String where(ReportedTopic topic) {
    FirstDivergence first = topic.stored().first();
    if (first != null) {
      return first.describeRole().isEmpty()
          ? "first differs at " + first.where()
          : first.describeRole() + " · " + first.where();
    }
    return Stream.concat(
            topic
                .violations(Violation.class)
                .limit(1)
                .map(found -> found.label().replace('-', ' ')),
            Stream.of(topic.where()))
        .filter(part -> !part.isEmpty())
        .collect(joining(" · "));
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

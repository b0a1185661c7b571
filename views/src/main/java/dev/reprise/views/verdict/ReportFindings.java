package dev.reprise.views.verdict;

import static java.util.stream.Collectors.joining;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.report.saved.ReportedTopic;
import dev.reprise.engine.report.saved.SavedReport;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.Finding;
import dev.reprise.views.model.Lane;
import dev.reprise.views.model.Mark;
import dev.reprise.views.model.NodeLane;
import dev.reprise.views.model.TopicLane;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A report's findings, placed on whatever lanes are available. */
public final class ReportFindings {
  private ReportFindings() {}

  /** Nodes first, then topics in the report's order. */
  public static List<Finding> all(SavedReport report, List<Lane> lanes) {
    return Stream.concat(
            ofNodes(report, lanes).stream(),
            report.failedTopics().stream().map(topic -> ofTopic(topic, lanes)))
        .toList();
  }

  public static List<Finding> ofNodes(SavedReport report, List<Lane> lanes) {
    return report.faults().stream()
        .map(
            fault ->
                new Finding(
                    fault.nodeId(),
                    Mark.CAUSE,
                    (fault.ofSchedule() ? "schedule" : "failed")
                        + (fault.step().isPresent()
                            ? " · " + report.words().step + " " + fault.step().getAsLong()
                            : ""),
                    fault.detail(),
                    fire(fault, lanes)))
        .toList();
  }

  private static @Nullable EventRef fire(SavedReport.Fault fault, List<Lane> lanes) {
    for (Lane lane : lanes) {
      if (lane instanceof NodeLane node
          && node.name().equals(fault.nodeId())
          && node.baseline() != null
          && fault.step().isPresent()) {
        return EventRef.at(
            node, Side.BASELINE, node.baseline().firstFromStep(fault.step().getAsLong()));
      }
    }
    return null;
  }

  private static Finding ofTopic(ReportedTopic topic, List<Lane> lanes) {
    EventRef event =
        lanes.stream()
            .filter(lane -> lane instanceof TopicLane && lane.name().equals(topic.name()))
            .findFirst()
            .map(lane -> EventRef.at(lane, Side.BASELINE, topic.index(Side.BASELINE).orElse(-1)))
            .orElse(null);
    Mark unpaired = topic.index(Side.BASELINE).isPresent() ? Mark.MISSING : Mark.EXTRA;
    return new Finding(
        topic.name(),
        topic.isDownstream() ? Mark.DOWNSTREAM : topic.isUnpaired() ? unpaired : Mark.CAUSE,
        Stream.of(topic.role(), topic.where())
            .filter(part -> !part.isEmpty())
            .collect(joining(" · ")),
        String.join("\n", topic.what()),
        event);
  }
}

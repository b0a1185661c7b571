package dev.reprise.engine.report;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.compare.verdict.DiffSubject;
import dev.reprise.engine.compare.verdict.GraphSubject;
import dev.reprise.engine.compare.verdict.ReadLog;
import dev.reprise.engine.compare.verdict.ScheduleDivergence;
import dev.reprise.engine.compare.verdict.Subject;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.compare.verdict.Violation;
import dev.reprise.engine.recording.trace.RecorderStamp;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The part of a JSON report that Cerulion's has too, with the keys in their order. */
final class CompatibleKeys {
  static final int REPORT_VERSION = 1;

  private CompatibleKeys() {}

  static ObjectNode of(Verdict verdict) {
    Subject subject = verdict.subject();
    ObjectNode report = Json.object().put("passed", verdict.passed());
    report.set("node_failures", Json.array(subject.nodeFailures(), CompatibleKeys::failure));
    report
        .put("ticks_replayed", verdict.stepsReplayed())
        .put("topics_checked", verdict.topics().size())
        .put("topics_passed", verdict.topicsPassed());
    report.set("violations", Json.array(verdict.violations(), CompatibleKeys::violation));
    if (subject instanceof GraphSubject graph && !graph.ros2EntriesSkipped().isEmpty()) {
      report.set("ros2_entries_skipped", Json.tree(graph.ros2EntriesSkipped()));
    }
    report.set(
        "trace_divergence", verdict.schedule() == null ? null : schedule(verdict.schedule()));
    report.putArray("env_divergence");
    report.set("recorder", subject.recorder().json());
    ObjectNode health = report.putObject("record_health").put("status", subject.health().status());
    if (subject.health().json() != null) {
      subject
          .health()
          .json()
          .properties()
          .forEach(stamp -> health.putIfAbsent(stamp.getKey(), stamp.getValue()));
    }
    readLog(report, verdict.readLog());
    if (verdict.stepsReplayed() > 0) {
      ObjectNode rank =
          report
              .putArray("rank_execution")
              .addObject()
              .put("rank", 0)
              .put("steps_executed", verdict.stepsReplayed());
      // Two recordings need not start at the same step, nor have one rank.
      if (!(subject instanceof DiffSubject)) {
        long firstStep = subject instanceof GraphSubject graph ? graph.firstStep() : 0;
        rank.put("first_step", firstStep).put("last_step", firstStep + verdict.stepsReplayed() - 1);
      }
      rank.put("bounded", subject instanceof GraphSubject graph && graph.bounded());
    }
    report
        .putObject("coordination")
        .put("mode", subject.recorder().coordination())
        .put("inferred", subject.recorder().coordinationInferred());
    report.set("divergence_classes", Json.tree(classes(verdict)));
    return report.put("report_version", REPORT_VERSION);
  }

  /** For a run that ended before it could be judged. */
  static ObjectNode unjudged() {
    ObjectNode report = Json.object().put("passed", false);
    report.putArray("node_failures");
    report.put("ticks_replayed", 0).put("topics_checked", 0).put("topics_passed", 0);
    report.putArray("violations");
    report.putNull("trace_divergence").putArray("env_divergence");
    report.putNull("recorder").putObject("record_health").put("status", "absent");
    readLog(report, ReadLog.NOT_EXERCISED);
    report.putObject("coordination").put("mode", RecorderStamp.LOCKSTEP).put("inferred", true);
    report.putArray("divergence_classes");
    return report.put("report_version", REPORT_VERSION);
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

  private static void readLog(ObjectNode report, ReadLog log) {
    if (log.status() == ReadLog.Status.DIVERGED) {
      report
          .putObject("read_log_divergence")
          .put("diverging_edges", log.diverged().size())
          .put("diverging_steps", log.divergingSteps())
          .set(
              "edges",
              Json.array(
                  log.diverged(),
                  edge ->
                      Json.object()
                          .put("node_id", edge.nodeId())
                          .put("input", edge.input())
                          .put("step", edge.step())
                          .put("detail", edge.detail())));
    }
    ObjectNode status = report.putObject("read_log").put("status", Json.spelling(log.status()));
    if (log.status() == ReadLog.Status.VERIFIED_CLEAN) {
      status.put("edges_compared", log.edgesCompared());
    }
  }

  private static ObjectNode failure(NodeFailure failure) {
    return Json.object()
        .put("node_id", failure.nodeId())
        .put("reason", failure.reason())
        .put("step", failure.step() == NodeFailure.NO_STEP ? null : Long.valueOf(failure.step()))
        .put("stack_trace", failure.stackTrace());
  }

  private static ObjectNode violation(Violation violation) {
    ObjectNode json = Json.object().put("topic", violation.topic());
    ObjectNode figures =
        json.putObject("class")
            .put("kind", violation.kind().reportName())
            .setAll((ObjectNode) Json.tree(violation.figures()));
    if (violation.figures().get("threshold") instanceof Double bound) {
      figures.put("threshold", Json.finite(bound));
    }
    return json.put("detail", violation.detail());
  }

  private static ObjectNode schedule(ScheduleDivergence schedule) {
    ObjectNode json =
        Json.object().put("position", schedule.at().position()).put("detail", schedule.detail());
    json.setAll(row(schedule.at()));
    return json.set("context", Json.array(schedule.context(), CompatibleKeys::row));
  }

  private static ObjectNode row(ScheduleDivergence.Row row) {
    ObjectNode json = Json.object().put("position", row.position());
    json.set("recorded", fire(row.baseline()));
    return json.set("replayed", fire(row.candidate()));
  }

  private static @Nullable ObjectNode fire(ScheduleDivergence.@Nullable Fire fire) {
    if (fire == null) {
      return null;
    }
    ObjectNode json =
        Json.object()
            .put("step", fire.step())
            .put("global_level", fire.level())
            .put("node_id", fire.nodeId())
            .put("fire_time_ns", Json.unsigned(fire.timeNs()));
    return fire.rank() == null ? json : json.put("rank", fire.rank());
  }
}

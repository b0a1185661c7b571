package dev.reprise.engine.report;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.engine.files.Json;
import dev.reprise.engine.outcome.NodeFailure;
import dev.reprise.engine.verdict.Divergence;
import dev.reprise.engine.verdict.FieldSummary;
import dev.reprise.engine.verdict.FrameRef;
import dev.reprise.engine.verdict.ReadLog;
import dev.reprise.engine.verdict.ScheduleDivergence;
import dev.reprise.engine.verdict.Subject;
import dev.reprise.engine.verdict.TopicFields;
import dev.reprise.engine.verdict.TopicResult;
import dev.reprise.engine.verdict.Verdict;
import dev.reprise.engine.verdict.Violation;
import dev.reprise.mcap.types.Primitive;
import dev.reprise.mcap.value.Bits;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A verdict as JSON: Cerulion's keys in their order, then what Reprise knows beyond them. */
public final class JsonReport {
  private static final int REPORT_VERSION = 1;
  private static final int FIELDS_KEPT = 32;

  private JsonReport() {}

  public static String of(Verdict verdict) {
    Subject subject = verdict.subject();
    ObjectNode report = Json.object().put("passed", verdict.passed());
    report.set("node_failures", array(subject.nodeFailures(), JsonReport::failure));
    report
        .put("ticks_replayed", verdict.stepsReplayed())
        .put("topics_checked", verdict.topics().size())
        .put("topics_passed", verdict.topicsPassed());
    report.set("violations", array(verdict.violations(), JsonReport::violation));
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
      report
          .putArray("rank_execution")
          .addObject()
          .put("rank", 0)
          .put("steps_executed", verdict.stepsReplayed())
          .put("first_step", 0)
          .put("last_step", verdict.stepsReplayed() - 1)
          .put("bounded", subject.bounded());
    }
    report
        .putObject("coordination")
        .put("mode", subject.recorder().coordination())
        .put("inferred", subject.recorder().coordinationInferred());
    report.set("divergence_classes", Json.tree(classes(verdict)));
    report.put("report_version", REPORT_VERSION);
    report.set("reprise", extension(verdict));
    return Json.pretty(report);
  }

  private static ObjectNode extension(Verdict verdict) {
    Subject subject = verdict.subject();
    ObjectNode ours =
        Json.object()
            .put("version", 1)
            .put("exit_code", verdict.exitCode().code())
            .put("summary", Explanation.of(verdict))
            .put(
                "tolerance_file",
                verdict.toleranceFile().isEmpty() ? null : verdict.toleranceFile())
            .put("baseline", subject.baseline())
            .put("candidate", subject.second() == null ? null : subject.second().name())
            .put("pairing", subject.second() == null ? "by position" : subject.second().pairing());
    ours.set("topics", array(verdict.topics(), topic -> topic(topic, subject)));
    ours.set("changes", Json.tree(subject.changes()));
    ours.set("warnings", Json.tree(verdict.warnings()));
    ours.set("notes", Json.tree(verdict.notes()));
    return ours;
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
              array(
                  log.diverged(),
                  edge ->
                      Json.object()
                          .put("node_id", edge.nodeId())
                          .put("input", edge.input())
                          .put("step", edge.step())
                          .put("detail", edge.detail())));
    }
    ObjectNode status = report.putObject("read_log").put("status", lowerCase(log.status()));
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
      figures.put("threshold", finite(bound));
    }
    return json.put("detail", violation.detail());
  }

  private static ObjectNode schedule(ScheduleDivergence schedule) {
    ObjectNode json =
        Json.object().put("position", schedule.at().position()).put("detail", schedule.detail());
    json.setAll(row(schedule.at()));
    return json.set("context", array(schedule.context(), JsonReport::row));
  }

  private static ObjectNode row(ScheduleDivergence.Row row) {
    ObjectNode json = Json.object().put("position", row.position());
    json.set("recorded", fire(row.recorded()));
    return json.set("replayed", fire(row.replayed()));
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
            .put("fire_time_ns", unsigned(fire.timeNs()));
    return fire.rank() == null ? json : json.put("rank", fire.rank());
  }

  private static ObjectNode topic(TopicResult topic, Subject subject) {
    TopicFields fields = topic.fields();
    ObjectNode json =
        Json.object()
            .put("topic", topic.topic())
            .put("passed", topic.passed())
            .put("recorded_frames", topic.recordedFrames())
            .put("replayed_frames", topic.replayedFrames())
            .put("diverged_frames", topic.divergedFrames())
            .put("missing_frames", topic.marks().missing().cardinality())
            .put("extra_frames", topic.marks().extra().cardinality())
            .put("left_out_frames", topic.marks().leftOutFrames())
            .put("tolerated_frames", topic.marks().tolerated().cardinality())
            .put("encoding_only_frames", fields.encodingOnlyFrames())
            .put("undecodable", fields.undecodable().isEmpty() ? null : fields.undecodable());
    json.set(
        "schema_changes",
        array(
            fields.schemaChanges(),
            change ->
                Json.object()
                    .put("field", change.field())
                    .put("kind", change.kind())
                    .put("recorded", change.recorded())
                    .put("replayed", change.replayed())));
    json.set("changed_fields", array(fields.changed(), JsonReport::changedField));
    json.set(
        "rules",
        array(
            topic.rules(),
            rule ->
                Json.object()
                    .put("field", rule.field())
                    .put("metric", rule.rule().metric().spelling())
                    .put("bound", finite(rule.rule().bound()))
                    .put("worst_value", finite(rule.worstValue()))
                    .put("worst_frame", rule.worstIndex())
                    .put("absorbed_frames", rule.absorbedFrames())
                    .put("failed_frames", rule.failedFrames())));
    json.set("unchanged_fields", Json.tree(fields.unchanged()));
    return json.set(
        "first_divergence", topic.first() == null ? null : divergence(topic.first(), subject));
  }

  private static ObjectNode changedField(FieldSummary field) {
    return Json.object()
        .put("field", field.field())
        .put("kind", lowerCase(field.kind()))
        .put("frames", field.frames())
        .put("worst_difference", finite(field.worstDelta()))
        .put("worst_frame", field.worstIndex())
        .put("first_recorded", field.first().recordedText())
        .put("first_replayed", field.first().replayedText());
  }

  private static ObjectNode divergence(Divergence divergence, Subject subject) {
    ObjectNode json = Json.object().put("cause", divergence.isCause());
    json.set("downstream_of", Json.tree(divergence.downstreamOf()));
    json.set("recorded", frame(divergence.recorded()));
    json.set("replayed", frame(divergence.replayed()));
    json.put(
        "first_diff_byte_offset",
        divergence.firstDifferingByte() < 0
            ? null
            : Integer.valueOf(divergence.firstDifferingByte()));
    json.set(
        "fields",
        array(
            divergence.fields().stream().limit(FIELDS_KEPT).toList(),
            field ->
                Json.object()
                    .put("path", field.path())
                    .put("kind", lowerCase(field.kind()))
                    .put("recorded", field.recordedText())
                    .put("replayed", field.replayedText())));
    return json.put("detail", Explanation.what(divergence, subject));
  }

  private static @Nullable ObjectNode frame(@Nullable FrameRef frame) {
    if (frame == null) {
      return null;
    }
    return Json.object()
        .put("index", frame.index())
        .put("step", frame.step() == FrameRef.NO_STEP ? null : Long.valueOf(frame.step()))
        .put("log_time", unsigned(frame.timeNs()))
        .put("length", frame.lengthBytes())
        .put("node_id", frame.node());
  }

  private static <T> ArrayNode array(List<T> items, Function<T, ObjectNode> toJson) {
    ArrayNode array = JsonNodeFactory.instance.arrayNode();
    items.forEach(item -> array.add(toJson.apply(item)));
    return array;
  }

  private static @Nullable Double finite(double value) {
    return Double.isFinite(value) ? value : null;
  }

  private static BigInteger unsigned(long value) {
    return Bits.toInteger(Primitive.UINT64, value);
  }

  private static String lowerCase(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}

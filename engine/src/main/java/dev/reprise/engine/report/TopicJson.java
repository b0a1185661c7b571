package dev.reprise.engine.report;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.compare.verdict.Divergence;
import dev.reprise.engine.compare.verdict.FieldSummary;
import dev.reprise.engine.compare.verdict.FrameRef;
import dev.reprise.engine.compare.verdict.Subject;
import dev.reprise.engine.compare.verdict.TopicFields;
import dev.reprise.engine.compare.verdict.TopicResult;
import org.jspecify.annotations.Nullable;

/** What a JSON report says of one topic. */
final class TopicJson {
  private static final int FIELDS_KEPT = 32;

  private TopicJson() {}

  static ObjectNode of(TopicResult topic, Subject subject) {
    TopicFields fields = topic.fields();
    ObjectNode json =
        Json.object()
            .put("topic", topic.topic())
            .put("passed", topic.passed())
            .put("extent", Explanation.extent(topic))
            .put("recorded_frames", topic.baselineFrames())
            .put("replayed_frames", topic.candidateFrames())
            .put("diverged_frames", topic.divergedFrames())
            .put("missing_frames", topic.marks().missing().cardinality())
            .put("extra_frames", topic.marks().extra().cardinality())
            .put("left_out_frames", topic.marks().leftOutFrames())
            .put("tolerated_frames", topic.marks().tolerated().cardinality())
            .put("encoding_only_frames", fields.encodingOnlyFrames())
            .put("undecodable", fields.undecodable().isEmpty() ? null : fields.undecodable());
    json.set(
        "schema_changes",
        Json.array(
            fields.schemaChanges(),
            change ->
                Json.object()
                    .put("field", change.field())
                    .put("kind", change.kind())
                    .put("recorded", change.baseline())
                    .put("replayed", change.candidate())));
    json.set("changed_fields", Json.array(fields.changed(), TopicJson::changedField));
    json.set(
        "rules",
        Json.array(
            topic.rules(),
            rule ->
                Json.object()
                    .put("field", rule.field())
                    .put("metric", rule.rule().metric().spelling())
                    .put("bound", Json.finite(rule.rule().bound()))
                    .put("worst_value", Json.finite(rule.worstValue()))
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
        .put("kind", Json.spelling(field.kind()))
        .put("frames", field.frames())
        .put("worst_difference", Json.finite(field.worstDelta()))
        .put("worst_frame", field.worstIndex())
        .put("first_recorded", field.first().baselineText())
        .put("first_replayed", field.first().candidateText());
  }

  private static ObjectNode divergence(Divergence divergence, Subject subject) {
    ObjectNode json =
        Json.object().put("cause", divergence.isCause()).put("unjudged", divergence.unjudged());
    json.set("downstream_of", Json.tree(divergence.downstreamOf()));
    json.set("recorded", frame(divergence.baseline()));
    json.set("replayed", frame(divergence.candidate()));
    json.put(
        "first_diff_byte_offset",
        divergence.firstDifferingByte() < 0
            ? null
            : Integer.valueOf(divergence.firstDifferingByte()));
    json.set(
        "fields",
        Json.array(
            divergence.fields().stream().limit(FIELDS_KEPT).toList(),
            field ->
                Json.object()
                    .put("path", field.path())
                    .put("kind", Json.spelling(field.kind()))
                    .put("recorded", field.baselineText())
                    .put("replayed", field.candidateText())));
    return json.put("where", Explanation.where(divergence, subject))
        .put("detail", Explanation.what(divergence, subject));
  }

  private static @Nullable ObjectNode frame(@Nullable FrameRef frame) {
    if (frame == null) {
      return null;
    }
    return Json.object()
        .put("index", frame.index())
        .put("step", frame.step() == FrameRef.NO_STEP ? null : Long.valueOf(frame.step()))
        .put("log_time", Json.unsigned(frame.timeNs()))
        .put("length", frame.lengthBytes())
        .put("node_id", frame.node());
  }
}

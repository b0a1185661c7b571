package dev.reprise.engine.report;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.compare.metric.Rule;
import dev.reprise.engine.compare.verdict.Divergence;
import dev.reprise.engine.compare.verdict.Evidence;
import dev.reprise.engine.compare.verdict.FieldDifference;
import dev.reprise.engine.compare.verdict.RuleResult;
import dev.reprise.engine.compare.verdict.TopicResult;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.inspect.picture.Snapshot;
import dev.reprise.engine.inspect.picture.Snapshots;
import dev.reprise.engine.workspace.graph.Graph;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.Schema;
import dev.reprise.mcap.encoding.cerulion.SchemasAttachment;
import dev.reprise.mcap.encoding.value.Decoder;
import dev.reprise.mcap.schema.MessageType;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts the frames, error curves and pictures of each first divergence into a JSON report. */
final class FrameEvidence {
  private static final int CURVES_SHOWN = 3;
  private static final int DIVERGENCES_PICTURED = 6;

  private final Verdict verdict;
  private final Recording baseline;
  private final Map<String, Set<MessageType>> typesByRun =
      new TreeMap<>(Map.of("recorded", new LinkedHashSet<>(), "replayed", new LinkedHashSet<>()));
  private int pictured;

  FrameEvidence(Verdict verdict, Recording baseline) {
    this.verdict = verdict;
    this.baseline = baseline;
  }

  /**
   * @param json the topic's first divergence
   */
  void show(TopicResult topic, ObjectNode json) {
    Evidence.Topic evidence = verdict.evidence().topics().get(topic.topic());
    if (evidence == null) {
      return;
    }
    Divergence first = requireNonNull(topic.first());
    ObjectNode bytes = json.putObject("bytes").put("offset", 0);
    frame("recorded", evidence.baseline(), json, bytes);
    frame("replayed", evidence.candidate(), json, bytes);
    List<String> fields =
        Stream.of(
                first.fields().stream().map(FieldDifference::field),
                topic.rules().stream()
                    .filter(rule -> rule.failedFrames() > 0)
                    .map(RuleResult::field))
            .flatMap(Function.identity())
            .distinct()
            .filter(evidence.curves()::containsKey)
            .limit(CURVES_SHOWN)
            .toList();
    json.set(
        "curves",
        Json.array(
            fields,
            field ->
                curve(
                    field, requireNonNull(evidence.curves().get(field)), topic.baselineFrames())));
    List<Snapshot> pictures =
        pictured == DIVERGENCES_PICTURED
            ? List.of()
            : Snapshots.of(
                shown(evidence.baseline()),
                shown(evidence.candidate()),
                () -> Snapshots.imageUnder(baseline, first));
    pictured += pictures.isEmpty() ? 0 : 1;
    json.set(
        "pictures",
        Json.array(
            pictures,
            picture ->
                Json.object()
                    .put("caption", picture.caption())
                    .put("media_type", picture.mediaType())
                    .put("data_base64", picture.data())));
  }

  /** A Cerulion frame's schema is only a hash, so its definition goes with it. */
  ObjectNode typeAttachments() {
    ObjectNode json = Json.object();
    typesByRun.forEach(
        (run, types) -> {
          ObjectNode attachments = json.putObject(run);
          if (!types.isEmpty()) {
            attachments.put(SchemasAttachment.NAME, SchemasAttachment.write(types));
          }
        });
    return json;
  }

  private void frame(
      String run, Evidence.@Nullable Exhibit exhibit, ObjectNode divergence, ObjectNode bytes) {
    bytes.put(run + "_hex", exhibit == null ? null : HexFormat.of().formatHex(exhibit.stretch()));
    if (exhibit == null || !(divergence.path(run) instanceof ObjectNode json)) {
      return;
    }
    bytes.put("offset", exhibit.stretchOffset());
    Schema schema = exhibit.decoding().complete(exhibit.channel()).schema();
    json.put("message_encoding", exhibit.channel().messageEncoding())
        .set(
            "schema",
            schema == null
                ? null
                : Json.object()
                    .put("name", schema.name())
                    .put("encoding", schema.encoding())
                    .put("data_base64", schema.data()));
    json.put("data_base64", exhibit.whole());
    Decoder decoder = exhibit.decoding().decoder();
    if (decoder != null && exhibit.channel().messageEncoding().equals(Graph.CERULION)) {
      requireNonNull(typesByRun.get(run)).add(decoder.type());
    }
  }

  private static Snapshots.@Nullable Shown shown(Evidence.@Nullable Exhibit exhibit) {
    byte[] whole = exhibit == null ? null : exhibit.whole();
    return exhibit == null || whole == null ? null : new Snapshots.Shown(exhibit.decoding(), whole);
  }

  private static ObjectNode curve(String field, Evidence.ErrorCurve curve, long frames) {
    Rule rule = curve.rule();
    long points = Math.ceilDiv(frames, curve.framesPerPoint());
    ObjectNode json =
        Json.object()
            .put("field", field)
            .put("metric", rule == null ? null : rule.metric().spelling())
            .put("bound", rule == null ? null : Json.finite(rule.bound()))
            .put("frames_per_point", curve.framesPerPoint())
            .put("frames", frames);
    ArrayNode worst = json.putArray("worst");
    Arrays.stream(curve.worst()).limit(points).forEach(value -> worst.add(Json.finite(value)));
    return json;
  }
}

package dev.reprise.engine.inspect;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.base.text.Table;
import dev.reprise.engine.recording.trace.TimeSpan;
import dev.reprise.mcap.container.Attachment;
import dev.reprise.mcap.container.RecordingInfo;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;

/** What {@code bag info} prints. */
public final class SummaryReport {
  private SummaryReport() {}

  public static List<String> lines(RecordingSummary summary) {
    RecordingInfo info = summary.info();
    long reserved = info.frameCount() - summary.frameCount();
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put("recording", summary.path().toString());
    facts.put(
        "container",
        info.container()
            + (info.compressions().isEmpty()
                ? ""
                : ", " + String.join(" and ", new TreeSet<>(info.compressions())))
            + String.format(Locale.ROOT, ", %,d bytes", info.sizeBytes()));
    facts.put("profile", info.profile());
    facts.put("library", info.library());
    facts.put("graph", Objects.toString(summary.graphName(), ""));
    facts.put(
        "messages",
        summary.frameCount()
            + (reserved == 0 ? "" : ", and " + reserved + " trace and other reserved records"));
    if (info.frameCount() > 0) {
      TimeSpan span = summary.span();
      facts.put(
          "log time",
          seconds(span.startNs())
              + " to "
              + seconds(span.endNs())
              + " ("
              + seconds(span.durationNs())
              + " s)");
    }
    facts.put(
        "replay-grade",
        summary.reasonsAgainstReplay().isEmpty()
            ? "yes"
            : "no: " + String.join("; ", summary.reasonsAgainstReplay()));
    summary.run().forEach(fact -> facts.put(fact.name(), fact.value()));
    facts.put(
        "attachments", info.attachments().stream().map(Attachment::name).collect(joining(", ")));
    facts.put(
        "metadata",
        info.metadata().stream()
            .map(RecordingInfo.Metadata::name)
            .distinct()
            .collect(joining(", ")));
    facts.values().removeIf(String::isEmpty);
    List<String> lines = new ArrayList<>();
    facts.forEach((name, value) -> lines.add("%-14s%s".formatted(name + ":", value)));
    if (!summary.topics().isEmpty()) {
      List<List<String>> rows =
          new ArrayList<>(List.of(List.of("topic", "messages", "encoding", "type")));
      for (RecordingSummary.Topic topic : summary.topics()) {
        String type =
            topic.schemaName()
                + (topic.undecodable().isEmpty()
                    ? ""
                    : " (bytes only: " + topic.undecodable() + ")");
        rows.add(
            List.of(
                topic.name(),
                String.valueOf(topic.frames()),
                topic.messageEncoding(),
                type.strip()));
      }
      lines.add("");
      lines.addAll(Table.lines(rows));
    }
    return lines;
  }

  public static String json(RecordingSummary summary) {
    RecordingInfo info = summary.info();
    ObjectNode json =
        Json.object()
            .put("path", summary.path().toString())
            .put("container", info.container())
            .put("size_bytes", info.sizeBytes())
            .put("profile", info.profile())
            .put("library", info.library())
            .put("graph", summary.graphName())
            .put("message_count", summary.frameCount())
            .put("start_time", Json.unsigned(summary.span().startNs()))
            .put("end_time", Json.unsigned(summary.span().endNs()))
            .put("replay_grade", summary.reasonsAgainstReplay().isEmpty())
            .put("damage", info.damage());
    json.set("not_replay_grade_because", Json.tree(summary.reasonsAgainstReplay()));
    json.set("compressions", Json.tree(new TreeSet<>(info.compressions())));
    json.set("warnings", Json.tree(info.warnings()));
    ObjectNode run = json.putObject("run");
    summary.run().forEach(fact -> run.put(fact.name().replace(' ', '_'), fact.value()));
    ArrayNode topics = json.putArray("topics");
    for (RecordingSummary.Topic topic : summary.topics()) {
      topics
          .addObject()
          .put("topic", topic.name())
          .put("count", topic.frames())
          .put("channels", topic.channels())
          .put("message_encoding", topic.messageEncoding())
          .put("schema_name", topic.schemaName())
          .put("schema_encoding", topic.schemaEncoding())
          .put("undecodable", topic.undecodable().isEmpty() ? null : topic.undecodable());
    }
    json.set("attachments", Json.tree(info.attachments()));
    json.set("metadata", Json.tree(info.metadata()));
    return Json.pretty(json);
  }

  static String seconds(long unsignedNs) {
    return new BigDecimal(Json.unsigned(unsignedNs), 9).toPlainString();
  }
}

package dev.reprise.engine.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.base.text.LocalPaths;
import java.util.Set;

/** Takes this machine's absolute paths out of a report that is about to be written. */
final class PortableReport {
  /** What is quoted from a recording, a tolerance file or git stays as it is. */
  private static final Set<String> QUOTED =
      Set.of(
          "topics",
          "violations",
          "trace_divergence",
          "read_log_divergence",
          "record_health",
          "type_attachments",
          "tolerance_text",
          "diff_flags",
          "commits",
          "culprit");

  private static final Set<String> FILES =
      Set.of("baseline", "candidate", "tolerance_file", "path", "folder", "log");

  private final LocalPaths paths = LocalPaths.fromHere();
  private final Set<String> topics;

  private PortableReport(JsonNode report) {
    topics = Set.copyOf(report.findValuesAsText("topic"));
  }

  static ObjectNode of(ObjectNode report) {
    return (ObjectNode) new PortableReport(report).rewrite("", report);
  }

  private JsonNode rewrite(String key, JsonNode value) {
    if (QUOTED.contains(key)) {
      return value;
    }
    if (value.isObject()) {
      ObjectNode copy = Json.object();
      value.forEachEntry((name, member) -> copy.set(name, rewrite(name, member)));
      return copy;
    }
    if (value.isArray()) {
      return Json.array(value.valueStream().toList(), item -> rewrite(key, item));
    }
    return value.isTextual() ? TextNode.valueOf(rewrite(key, value.textValue())) : value;
  }

  private String rewrite(String key, String text) {
    return switch (key) {
      case "reproduce", "inspect", "accept", "advice" -> paths.inCommand(text, topics::contains);
      default -> FILES.contains(key) ? paths.reachable(text) : paths.inText(text, topics::contains);
    };
  }
}

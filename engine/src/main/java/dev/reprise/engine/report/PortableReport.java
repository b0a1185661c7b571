package dev.reprise.engine.report;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.base.text.LocalPaths;
import java.util.Set;
import java.util.stream.Stream;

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

  PortableReport(Report report) {
    Stream<CheckReport> checks =
        switch (report) {
          case CheckReport check -> Stream.of(check);
          case SuiteReport suite -> suite.recordings().stream().map(SuiteReport.Entry::report);
        };
    topics =
        checks.flatMap(check -> check.topics().stream()).map(ReportedTopic::name).collect(toSet());
  }

  ObjectNode rewrite(ObjectNode part) {
    return (ObjectNode) rewrite("", part);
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

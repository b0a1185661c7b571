package dev.reprise.engine.report.format;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.files.Json;
import java.util.Comparator;
import java.util.List;

/**
 * One recording's part of a JSON report.
 *
 * @param name empty where the run ended before it had a recording
 */
record Judged(String name, JsonNode json) {
  /** The recordings of a suite, gravest first; or the only one. */
  static List<Judged> in(JsonNode report) {
    if (!isSuite(report)) {
      JsonNode ours = report.path("reprise");
      String candidate = ours.path("candidate").asText("");
      return List.of(
          new Judged(
              ours.path("baseline").asText("") + (candidate.isEmpty() ? "" : " -> " + candidate),
              report));
    }
    return report
        .at("/reprise/recordings")
        .valueStream()
        .map(entry -> new Judged(entry.path("name").asText(), entry.path("report")))
        .sorted(Comparator.comparing(Judged::exitCode, ExitCode.MILDEST_FIRST.reversed()))
        .toList();
  }

  static boolean isSuite(JsonNode report) {
    return report.path("reprise").has("recordings");
  }

  JsonNode ours() {
    return json.path("reprise");
  }

  ExitCode exitCode() {
    return ExitCode.of(ours().path("exit_code").asInt(-1)).orElse(ExitCode.INTERNAL_ERROR);
  }

  boolean passed() {
    return exitCode() == ExitCode.PASS;
  }

  String summary() {
    return ours().path("summary").asText();
  }

  /** Empty where the run was judged. */
  String error() {
    return ours().path("error").asText("");
  }

  List<String> texts(String key) {
    return Json.texts(ours().path(key));
  }

  List<JsonNode> topics() {
    return ours().path("topics").valueStream().toList();
  }

  List<JsonNode> failingTopics() {
    return topics().stream().filter(topic -> !topic.path("passed").asBoolean()).toList();
  }

  List<JsonNode> violations(String topic) {
    return json.path("violations")
        .valueStream()
        .filter(violation -> violation.path("topic").asText().equals(topic))
        .toList();
  }

  /** What is wrong with a failing topic, in a line. */
  String finding(JsonNode topic) {
    JsonNode first = topic.path("first_divergence");
    return first.isObject()
        ? first.path("where").asText() + ": " + first.path("detail").asText()
        : violations(topic.path("topic").asText()).stream()
            .map(violation -> violation.path("detail").asText())
            .collect(joining("; "));
  }

  /** "cause", "downstream", "not judged", or empty where no trace tells them apart. */
  String role(JsonNode topic) {
    JsonNode cause = topic.at("/first_divergence/cause");
    if (!cause.isBoolean() || json.path("ticks_replayed").asLong() == 0) {
      return "";
    }
    if (topic.at("/first_divergence/unjudged").booleanValue()) {
      return "not judged";
    }
    return cause.booleanValue() ? "cause" : "downstream";
  }

  String describeFailure(JsonNode failure) {
    if (ours().has("process")) {
      return failure.path("reason").asText();
    }
    return "node '"
        + failure.path("node_id").asText()
        + "' failed"
        + (failure.hasNonNull("step") ? " at step " + failure.path("step") : "")
        + ": "
        + failure.path("reason").asText();
  }
}

package dev.reprise.engine.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.compare.verdict.Violation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives Cerulion's JSON report the keys of ours that follow from it. Its own keys stay as they are.
 */
public final class CerulionReport {
  private CerulionReport() {}

  /**
   * @param exitCode what the command ended with; null to tell it from the report
   */
  public static Report of(ObjectNode theirs, @Nullable ExitCode exitCode, Provenance provenance) {
    ExitCode code = exitCode == null ? exitCode(theirs) : exitCode;
    ObjectNode ours = OurKeys.begin(code, summary(theirs, code), provenance, false);
    if (code != ExitCode.PASS
        && code != ExitCode.DATA_DIVERGED
        && code != ExitCode.SCHEDULE_DIVERGED
        && theirs.path("node_failures").isEmpty()) {
      ours.put("error", summary(theirs, code));
    }
    Map<String, ObjectNode> topics = new LinkedHashMap<>();
    for (JsonNode violation : theirs.path("violations")) {
      String name = violation.path("topic").asText();
      ObjectNode topic =
          topics.computeIfAbsent(
              name,
              _ ->
                  Json.object()
                      .put("topic", name)
                      .put("passed", false)
                      .putNull("first_divergence"));
      JsonNode figures = violation.path("class");
      JsonNode index = figures.has("index") ? figures.path("index") : figures.path("worst_tick");
      if (index.isIntegralNumber() && topic.path("first_divergence").isNull()) {
        ObjectNode first =
            topic
                .putObject("first_divergence")
                .put("where", "frame " + index)
                .put("detail", violation.path("detail").asText());
        first.putObject("recorded").set("index", index);
        first.putObject("replayed").set("index", index);
        first.set("first_diff_byte_offset", figures.get("first_diff_byte_offset"));
      }
    }
    topics.remove(Violation.WHOLE_RECORDING);
    ours.putArray("topics").addAll(topics.values());
    theirs
        .path("env_divergence")
        .forEach(
            change ->
                ours.withArray("warnings")
                    .add("env divergence: " + change.path("detail").asText()));
    for (String key :
        List.of("ros2_entries_skipped", "unmodelled_topics", "declined_frame_comparisons")) {
      theirs
          .path(key)
          .forEach(
              item ->
                  ours.withArray("not_compared")
                      .add(key + ": " + (item.isTextual() ? item.asText() : item)));
    }
    return new Report(
        theirs
            .deepCopy()
            .put("passed", code == ExitCode.PASS)
            .set(Report.OURS, OurKeys.identify(ours, provenance)));
  }

  /**
   * Adds what our diff of the baseline and the replayed frames shows. The verdict stays Cerulion's.
   */
  public static Report withDiff(Report theirs, Report diff) {
    ObjectNode json = theirs.json().deepCopy();
    ObjectNode ours = json.withObjectProperty(Report.OURS);
    Map<String, JsonNode> failing = new LinkedHashMap<>();
    ours.path("topics").forEach(topic -> failing.put(topic.path("topic").asText(), topic));
    List<JsonNode> passing = new ArrayList<>();
    for (JsonNode topic : diff.ours().path("topics")) {
      String name = topic.path("topic").asText();
      if (failing.containsKey(name) && !topic.path("passed").asBoolean()) {
        failing.put(name, topic);
      } else if (!failing.containsKey(name) && topic.path("passed").asBoolean()) {
        passing.add(topic);
      }
    }
    ours.putArray("topics").addAll(failing.values()).addAll(passing);
    Stream.of("timeline", "type_attachments", "tolerance_text", "diff_flags")
        .forEach(key -> ours.set(key, diff.ours().get(key)));
    return new Report(json);
  }

  private static ExitCode exitCode(JsonNode theirs) {
    if (!theirs.path("node_failures").isEmpty()) {
      return ExitCode.NODE_FAILED;
    }
    if (theirs.hasNonNull("trace_divergence")) {
      return ExitCode.SCHEDULE_DIVERGED;
    }
    if (!theirs.path("violations").isEmpty()) {
      return ExitCode.DATA_DIVERGED;
    }
    if (!theirs.path("passed").asBoolean()) {
      return theirs.has("aborted") ? ExitCode.INTERNAL_ERROR : ExitCode.SCHEDULE_DIVERGED;
    }
    return theirs.path("topics_passed").asLong() > 0 ? ExitCode.PASS : ExitCode.REFUSED;
  }

  public static String summary(JsonNode theirs, ExitCode code) {
    if (code == ExitCode.PASS) {
      return "Cerulion credited "
          + theirs.path("topics_passed")
          + " of "
          + theirs.path("topics_checked")
          + " topic(s)";
    }
    JsonNode failure = theirs.path("node_failures").path(0);
    if (failure.isObject()) {
      return "Node '"
          + failure.path("node_id").asText()
          + "' failed: "
          + failure.path("reason").asText();
    }
    return Stream.of(
            "/trace_divergence/detail",
            "/violations/0/detail",
            "/aborted/error",
            "/read_log_divergence/edges/0/detail")
        .map(theirs::at)
        .filter(JsonNode::isTextual)
        .map(JsonNode::asText)
        .findFirst()
        .orElse(
            theirs.path("topics_passed").asLong() == 0
                ? "Not judged: Cerulion compared no topic, so nothing is proven"
                : "Cerulion did not pass the run, and its report does not say why");
  }
}

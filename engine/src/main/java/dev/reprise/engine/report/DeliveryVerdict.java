package dev.reprise.engine.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.base.text.LocalPaths;
import dev.reprise.engine.recording.delivery.DeliveryLog;
import dev.reprise.engine.recording.delivery.WindowedRecording;
import dev.reprise.mcap.container.open.Recordings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The file beside a delivery log. Ours is a JSON report with the keys of Cerulion's verdict in
 * front, and theirs is read as a report.
 */
public final class DeliveryVerdict {
  private static final String SUFFIX = ".verdict.json";

  private DeliveryVerdict() {}

  public static Path beside(Path log) {
    return log.resolveSibling(log.getFileName() + SUFFIX);
  }

  /** Whether the log has a verdict beside it that is no older than itself. */
  public static boolean isCurrentFor(Path log) {
    return Files.isRegularFile(beside(log))
        && beside(log).toFile().lastModified() >= log.toFile().lastModified();
  }

  public static ObjectNode running(Path log) {
    return Json.object()
        .put("verdict", "running")
        .put("log", LocalPaths.fromHere().reachable(log.toString()));
  }

  public static ObjectNode of(Path log, Report report) {
    JsonNode process = report.ours().path("process");
    String state =
        switch (report.exitCode()) {
          case PASS ->
              report.summary().contains("within tolerance") ? "within_tolerance" : "identical";
          case DATA_DIVERGED -> "diverged";
          case SCHEDULE_DIVERGED -> "input_mismatch";
          case NODE_FAILED -> process.path("stuck").asBoolean() ? "watchdog" : "crashed";
          default ->
              process.path("log_complete").asBoolean(true) ? "refused" : "log_exhausted_early";
        };
    ObjectNode json =
        running(log).put("verdict", state).put("process", process.path("name").textValue());
    json.set("log_complete", process.get("log_complete"));
    JsonNode topic = report.ours().path("topics").path(0);
    JsonNode first = topic.path("first_divergence");
    JsonNode frame = first.path(first.path("recorded").isObject() ? "recorded" : "replayed");
    json.set(
        "culprit",
        !frame.isObject()
            ? null
            : Json.object()
                .put("node", frame.path("node_id").asText())
                .put("topic", topic.path("topic").asText())
                .put("window", frame.path("step").asLong())
                .put("field", first.at("/fields/0/path").textValue())
                .put("what", first.path("detail").asText()));
    JsonNode mismatch = report.json().at("/trace_divergence/detail");
    json.set(
        "input_mismatch",
        mismatch.isTextual() ? Json.object().put("what", mismatch.asText()) : null);
    json.put("refused", state.equals("refused") ? report.ours().path("error").asText() : null);
    return PortableReport.of(json.setAll(report.json()));
  }

  /**
   * One that has only Cerulion's keys. Its log is looked for beside it, and never where it says.
   */
  static Report asReport(ObjectNode theirs, Path file) {
    String name = String.valueOf(file.getFileName());
    Path log =
        file.resolveSibling(
            name.endsWith(SUFFIX) ? name.substring(0, name.length() - SUFFIX.length()) : name);
    boolean hasLog = DeliveryLog.isAt(log);
    String state = theirs.path("verdict").asText();
    JsonNode culprit = theirs.path("culprit");
    ExitCode code =
        switch (state) {
          case "identical" -> ExitCode.PASS;
          case "diverged" -> ExitCode.DATA_DIVERGED;
          case "input_mismatch", "replay_stopped_early" -> ExitCode.SCHEDULE_DIVERGED;
          case "watchdog" -> ExitCode.NODE_FAILED;
          default -> ExitCode.REFUSED;
        };
    String detail =
        switch (state) {
          case "diverged" ->
              "node '%s', topic %s: in window %d, %s"
                  .formatted(
                      culprit.path("node").asText(),
                      culprit.path("topic").asText(),
                      culprit.path("window").asLong(),
                      culprit.path("what").asText("outputs differ"));
          case "input_mismatch" -> theirs.at("/input_mismatch/what").asText();
          case "watchdog" ->
              "node '%s' got stuck in window %d"
                  .formatted(
                      theirs.at("/watchdog/node").asText(), theirs.at("/watchdog/window").asLong());
          case "refused" -> theirs.path("refused").asText();
          case "running" -> "the replay has not ended, or it was killed";
          default ->
              theirs.path("units_served").asLong()
                  + " of "
                  + theirs.path("units_recorded").asLong()
                  + " unit(s) were served";
        };
    String summary = "The verdict is '" + state + "': " + detail;
    Provenance provenance =
        new Provenance(
            hasLog ? log : null, null, null, null, Provenance.UNKNOWN.commands(), List.of());
    ObjectNode ours =
        OurKeys.identify(OurKeys.begin(code, summary, provenance, false), provenance)
            .put("error", code == ExitCode.REFUSED ? summary : null);
    if (code == ExitCode.DATA_DIVERGED) {
      ours.withArray("topics").add(culprit(culprit, detail, hasLog ? log : null));
    }
    return new Report(
        CompatibleKeys.unjudged().put("passed", code == ExitCode.PASS).set(Report.OURS, ours));
  }

  private static ObjectNode culprit(JsonNode culprit, String detail, @Nullable Path log) {
    String topic = culprit.path("topic").asText();
    long window = culprit.path("window").asLong();
    ObjectNode json = Json.object().put("topic", topic).put("passed", false);
    ObjectNode first =
        json.putObject("first_divergence")
            .put("detail", detail)
            .put("where", "window " + window + ", node '" + culprit.path("node").asText() + "'");
    if (log != null) {
      try (WindowedRecording windows = WindowedRecording.of(Recordings.open(log))) {
        for (String lane : List.of(topic + "/_request", topic + "/_response", topic)) {
          if (windows.outputs().containsKey(lane)) {
            json.put("topic", lane);
            windows
                .framesIn(window, lane)
                .findFirst()
                .ifPresent(
                    index -> first.putObject("recorded").put("index", index).put("step", window));
          }
        }
      }
    }
    return json;
  }
}

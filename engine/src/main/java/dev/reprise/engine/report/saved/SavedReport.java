package dev.reprise.engine.report.saved;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.recording.trace.Vocabulary;
import dev.reprise.engine.report.FileIdentity;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The report of one recording. Whatever an older or a foreign writer left out reads as empty. */
public final class SavedReport {
  /** A node that failed, or whose fire left the recorded schedule. */
  public record Fault(String nodeId, OptionalLong step, boolean ofSchedule, String detail) {}

  private final String name;
  private final JsonNode json;
  private final JsonNode ours;
  private final ExitCode exitCode;
  private final List<ReportedTopic> topics;

  private SavedReport(String name, JsonNode json, ExitCode exitCode) {
    this.name = name;
    this.json = json;
    this.exitCode = exitCode;
    ours = json.path("reprise");
    topics = ReportedTopic.allOf(json);
  }

  /**
   * @throws RepriseException if it has no known exit code, or passes in spite of a failure
   */
  public static SavedReport of(String name, JsonNode json) {
    JsonNode code = json.path("reprise").path("exit_code");
    ExitCode exitCode =
        ExitCode.of(code.isInt() ? code.intValue() : -1)
            .orElseThrow(() -> unusable(name, "has no exit code that this Reprise knows"));
    SavedReport report = new SavedReport(name, json, exitCode);
    if (exitCode == ExitCode.PASS
        && (!json.path("passed").booleanValue() || report.namesAFailure())) {
      throw unusable(name, "contradicts itself: it has exit code 0, and a failure");
    }
    return report;
  }

  private static RepriseException unusable(String name, String why) {
    return RepriseException.refused("the report " + name + " " + why + ". Judge the run again");
  }

  /** In a suite the recording's, and otherwise the file's. */
  public String name() {
    return name;
  }

  public JsonNode json() {
    return json;
  }

  public ExitCode exitCode() {
    return exitCode;
  }

  public String summary() {
    return ours.path("summary").asText("");
  }

  /** Why the run could not be judged, with any compiler output; or empty. */
  public String error() {
    return ours.path("error").asText("");
  }

  /** Causes first. */
  public List<ReportedTopic> topics() {
    return topics;
  }

  public List<ReportedTopic> failedTopics() {
    return topics.stream().filter(topic -> !topic.passed()).toList();
  }

  /** Whether it blames any node or topic. */
  public boolean namesAFailure() {
    return !faults().isEmpty() || !failedTopics().isEmpty();
  }

  public List<Fault> faults() {
    List<Fault> faults = new ArrayList<>();
    for (JsonNode failure : json.path("node_failures")) {
      faults.add(
          new Fault(
              failure.path("node_id").asText(),
              count(failure.path("step")),
              false,
              failure.path("reason").asText()));
    }
    JsonNode schedule = json.path("trace_divergence");
    if (schedule.isObject()) {
      JsonNode earlier =
          Stream.of(schedule.path("recorded"), schedule.path("replayed"))
              .min(
                  Comparator.comparingLong(fire -> count(fire.path("step")).orElse(Long.MAX_VALUE)))
              .orElseThrow();
      faults.add(
          new Fault(
              earlier.path("node_id").asText("The schedule"),
              count(earlier.path("step")),
              true,
              schedule.path("detail").asText()));
    }
    return faults;
  }

  /** Whether it is about a whole suite, and so about no one recording. */
  public boolean isSuite() {
    return ours.path("recordings").isArray();
  }

  public Vocabulary words() {
    return ours.has("process") ? Vocabulary.PROCESS : Vocabulary.GRAPH;
  }

  /** Whether {@code --duration} limited the run. */
  public boolean isBounded() {
    return json.at("/rank_execution/0/bounded").booleanValue();
  }

  /** Whether it is about two recordings, and not a resim. */
  public boolean isDiff() {
    return ours.path("candidate").isTextual();
  }

  /** Null where the report has no hash of that run. */
  public @Nullable FileIdentity file(Side side) {
    JsonNode file = ours.path("files").path(side == Side.BASELINE ? "baseline" : "candidate");
    return file.path("sha256").isTextual()
        ? new FileIdentity(
            file.path("path").asText(),
            file.path("size_bytes").asLong(),
            file.path("sha256").asText())
        : null;
  }

  /** Empty where the run was judged exactly, or the report does not carry the text. */
  public String toleranceText() {
    return ours.path("tolerance_text").asText("");
  }

  /** Warnings, and whatever the verdict left out or forgave. */
  public List<String> caveats() {
    return Stream.concat(texts(ours.path("warnings")), texts(ours.path("notes"))).toList();
  }

  /** All that the report says in words. */
  public List<String> lines() {
    return Stream.of(
            texts(ours.path("output")),
            Stream.of(error().isEmpty() ? summary() : error()),
            json.path("node_failures").valueStream().map(node -> node.path("stack_trace").asText()),
            Stream.of(json.path("trace_divergence").path("detail").asText()),
            topics.stream().flatMap(topic -> topic.violations().stream()),
            texts(ours.path("changes")).map(change -> "changed since the recording: " + change),
            texts(ours.path("not_compared")).map(part -> "not compared: " + part),
            texts(ours.path("warnings")).map(warning -> "WARNING: " + warning),
            texts(ours.path("notes")).map(note -> "NOTE: " + note),
            Stream.of(ours.at("/commands/reproduce").asText())
                .filter(command -> !command.isEmpty())
                .map(command -> "to reproduce: " + command))
        .flatMap(Function.identity())
        .filter(line -> !line.isBlank())
        .toList();
  }

  static Stream<String> texts(JsonNode array) {
    return array.valueStream().map(JsonNode::asText);
  }

  /** Empty unless the value is a whole number that is not negative. */
  static OptionalLong count(JsonNode value) {
    return value.isIntegralNumber() && value.canConvertToLong() && value.longValue() >= 0
        ? OptionalLong.of(value.longValue())
        : OptionalLong.empty();
  }
}

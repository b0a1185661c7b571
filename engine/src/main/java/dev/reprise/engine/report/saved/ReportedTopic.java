package dev.reprise.engine.report.saved;

import static dev.reprise.engine.report.saved.SavedReport.count;
import static dev.reprise.engine.report.saved.SavedReport.texts;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.verdict.Violation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** What a report says of one topic. */
public final class ReportedTopic {
  private final String name;
  private final JsonNode json;
  private final JsonNode first;
  private final List<JsonNode> violations;

  private ReportedTopic(String name, JsonNode json, List<JsonNode> violations) {
    this.name = name;
    this.json = json;
    this.violations = violations;
    first = json.path("first_divergence");
  }

  /** Those that the report lists, and then any that only a violation names. */
  static List<ReportedTopic> allOf(JsonNode report) {
    Map<String, JsonNode> listed = new LinkedHashMap<>();
    for (JsonNode topic : report.path("reprise").path("topics")) {
      listed.put(topic.path("topic").asText(), topic);
    }
    Map<String, List<JsonNode>> violations = new HashMap<>();
    for (JsonNode violation : report.path("violations")) {
      String topic = violation.path("topic").asText();
      listed.putIfAbsent(topic, Json.object());
      violations.computeIfAbsent(topic, _ -> new ArrayList<>()).add(violation);
    }
    return listed.entrySet().stream()
        .map(
            topic ->
                new ReportedTopic(
                    topic.getKey(),
                    topic.getValue(),
                    violations.getOrDefault(topic.getKey(), List.of())))
        .toList();
  }

  public String name() {
    return name;
  }

  public boolean passed() {
    return violations.isEmpty() && json.path("passed").asBoolean(true);
  }

  /** Each in words. */
  public List<String> violations() {
    return violations.stream().map(violation -> violation.path("detail").asText()).toList();
  }

  /**
   * That run's frame at the first divergence. Where the report names none, the recorded frame that
   * a violation points at.
   */
  public OptionalLong index(Side side) {
    if (frame(Side.BASELINE).isObject() || frame(Side.CANDIDATE).isObject()) {
      return count(frame(side).path("index"));
    }
    if (side == Side.CANDIDATE) {
      return OptionalLong.empty();
    }
    return Stream.of(
            figure("index"),
            figure("worst_tick"),
            has(Violation.Kind.MISSING_MESSAGES) ? figure("replayed") : OptionalLong.empty(),
            has(Violation.Kind.MISSING_TOPIC) ? OptionalLong.of(0) : OptionalLong.empty())
        .flatMapToLong(OptionalLong::stream)
        .findFirst();
  }

  /** The frame, step and node, as far as they are known; or empty. */
  public String where() {
    Side side = index(Side.BASELINE).isPresent() ? Side.BASELINE : Side.CANDIDATE;
    JsonNode frame = frame(side);
    if (first.has("where") && frame.hasNonNull("step")) {
      return first.path("where").asText();
    }
    return index(side).isEmpty()
        ? ""
        : "frame "
            + index(side).getAsLong()
            + (frame.hasNonNull("step") ? ", step " + frame.path("step").asText() : "")
            + (frame.hasNonNull("node_id")
                ? ", node '" + frame.path("node_id").asText() + "'"
                : "");
  }

  /** "cause" or what it follows from; empty where no replayed steps show which. */
  public String role() {
    if (first.path("unjudged").booleanValue()) {
      return "not judged";
    }
    if (isDownstream()) {
      return "downstream of " + texts(first.path("downstream_of")).collect(joining(", "));
    }
    return first.path("cause").booleanValue()
            && Stream.of(Side.values()).anyMatch(side -> frame(side).hasNonNull("step"))
        ? "cause"
        : "";
  }

  /** Whether only one run has the frame that the report names. */
  public boolean isUnpaired() {
    return !(frame(Side.BASELINE).isObject() && frame(Side.CANDIDATE).isObject())
        && Stream.of(
                Violation.Kind.MISSING_TOPIC,
                Violation.Kind.EXTRA_TOPIC,
                Violation.Kind.MISSING_MESSAGES,
                Violation.Kind.EXTRA_MESSAGES)
            .anyMatch(this::has)
        && (first.has("detail") || (figure("index").isEmpty() && figure("worst_tick").isEmpty()));
  }

  public boolean isDownstream() {
    return !first.path("downstream_of").isEmpty() || first.path("unjudged").booleanValue();
  }

  /** What differs and in how many frames, a line each. */
  public List<String> what() {
    List<String> lines = new ArrayList<>(List.of(first.path("detail").asText("")));
    boolean described = !first.path("fields").isEmpty();
    violations.stream()
        .filter(violation -> !described || !is(violation, Violation.Kind.BYTE_MISMATCH))
        .forEach(violation -> lines.add(violation.path("detail").asText()));
    if (json.path("diverged_frames").asLong() > 0) {
      lines.add(json.path("diverged_frames").asLong() + " frame(s) differ");
    }
    return lines.stream().filter(line -> !line.isEmpty()).distinct().toList();
  }

  /** The failing fields and the bytes around the first, for where the frames are not at hand. */
  public List<String> valuesInWords() {
    List<String> lines = new ArrayList<>();
    for (JsonNode field : first.path("fields")) {
      lines.add(
          "%s: %s → %s"
              .formatted(
                  field.path("path").asText(),
                  field.path("recorded").asText(),
                  field.path("replayed").asText()));
    }
    JsonNode bytes = first.path("bytes");
    if (bytes.isObject()) {
      lines.add(
          "from byte %d: %s → %s"
              .formatted(
                  bytes.path("offset").asLong(),
                  bytes.path("recorded_hex").asText(""),
                  bytes.path("replayed_hex").asText("")));
    }
    return lines;
  }

  public OptionalLong firstDifferingByte() {
    OptionalLong named = count(first.path("first_diff_byte_offset"));
    return named.isPresent() ? named : figure("first_diff_byte_offset");
  }

  /** The field that the report blames, or empty. */
  public String firstField() {
    return Stream.concat(
            first.path("fields").valueStream().map(field -> field.path("path")),
            violations.stream().map(violation -> violation.path("class").path("field")))
        .filter(JsonNode::isTextual)
        .map(JsonNode::asText)
        .findFirst()
        .orElse("");
  }

  JsonNode json() {
    return json;
  }

  JsonNode frame(Side side) {
    return first.path(side == Side.BASELINE ? "recorded" : "replayed");
  }

  boolean has(Violation.Kind kind) {
    return violations.stream().anyMatch(violation -> is(violation, kind));
  }

  /** From the first violation that has it. */
  OptionalLong figure(String key) {
    return violations.stream()
        .flatMapToLong(violation -> count(violation.path("class").path(key)).stream())
        .findFirst();
  }

  private static boolean is(JsonNode violation, Violation.Kind kind) {
    return violation.path("class").path("kind").asText().equals(kind.reportName());
  }
}

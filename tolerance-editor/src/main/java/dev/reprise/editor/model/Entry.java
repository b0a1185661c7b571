package dev.reprise.editor.model;

import static java.util.stream.Collectors.joining;

import dev.reprise.editor.yaml.SourceText;
import dev.reprise.engine.base.text.Decimals;
import dev.reprise.engine.base.text.YamlText;
import dev.reprise.mcap.schema.yaml.YamlException;
import dev.reprise.mcap.schema.yaml.YamlNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A match, a topic's streams, a signal or a check, as its form shows it.
 *
 * @param values by the kind's inputs. A list has commas between its items
 */
public record Entry(EntryKind kind, Map<String, String> values) {
  static final String CHECKS = "checks";

  public String value(String input) {
    return values.getOrDefault(input, "").strip();
  }

  public String describe() {
    return switch (kind) {
      case KEY_MATCH -> value("topic") + ": " + value("array") + " by " + value("key");
      case NEAREST_MATCH ->
          value("topic")
              + ": "
              + value("array")
              + " by nearest "
              + value("nearest")
              + ", within "
              + value("within");
      case STREAMS -> value("topic") + ": streams by " + value("streams");
      case SIGNAL -> value("name") + " = " + value("field") + " on " + value("topic");
      case ALWAYS -> value("name") + ": always " + value("always");
      case RESPONSE ->
          value("name")
              + ": when "
              + value("when")
              + ", then "
              + value("then")
              + " within "
              + value("within")
              + " s";
      case MAX_GAP ->
          value("name") + ": " + value("topic") + " at least every " + value("max_gap") + " s";
    };
  }

  /**
   * All that a text holds, valid or not, with the checks in their order. None if it is not YAML.
   */
  static List<Entry> allIn(SourceText text) {
    List<Entry> entries = new ArrayList<>();
    try {
      YamlNode root = YamlNode.parse(text.shown(), "the tolerance file");
      mapping(root, "topics")
          .forEach(
              (topic, body) -> {
                mapping(body, "match")
                    .forEach(
                        (array, how) ->
                            entries.add(
                                read(
                                    members(how).containsKey("nearest")
                                        ? EntryKind.NEAREST_MATCH
                                        : EntryKind.KEY_MATCH,
                                    how,
                                    Map.of("topic", topic, "array", array))));
                if (members(body).containsKey("streams")) {
                  entries.add(read(EntryKind.STREAMS, body, Map.of("topic", topic)));
                }
              });
      mapping(root, "signals")
          .forEach(
              (name, signal) -> entries.add(read(EntryKind.SIGNAL, signal, Map.of("name", name))));
      YamlNode checks = members(root).get(CHECKS);
      if (checks != null && checks.isList()) {
        checks
            .asList()
            .forEach(
                check -> entries.add(read(kindOfCheck(members(check).keySet()), check, Map.of())));
      }
    } catch (YamlException shownAsAProblem) {
      return List.of();
    }
    return entries;
  }

  /** Where it stands in the file. For a check, that is the list of all. */
  List<String> path() {
    return switch (kind) {
      case KEY_MATCH, NEAREST_MATCH -> List.of("topics", value("topic"), "match", value("array"));
      case STREAMS -> List.of("topics", value("topic"), "streams");
      case SIGNAL -> List.of("signals", value("name"));
      case ALWAYS, RESPONSE, MAX_GAP -> List.of(CHECKS);
    };
  }

  /** In flow style, without the inputs that its path holds. */
  String yaml() {
    return switch (kind) {
      case KEY_MATCH -> mapping(List.of("key"));
      case NEAREST_MATCH -> mapping(List.of("nearest", "within"));
      case STREAMS -> yaml("streams");
      case SIGNAL -> mapping(List.of("topic", "field"));
      case ALWAYS, RESPONSE, MAX_GAP -> mapping(kind.inputs());
    };
  }

  private String mapping(List<String> inputs) {
    return inputs.stream()
        .map(input -> input + ": " + yaml(input))
        .collect(joining(", ", "{", "}"));
  }

  private String yaml(String input) {
    String typed = value(input);
    return switch (input) {
      case "key", "streams" ->
          Arrays.stream(typed.split(","))
              .map(String::strip)
              .map(YamlText::key)
              .collect(joining(", ", "[", "]"));
      case "within", "max_gap" ->
          Double.isNaN(TypedNumber.parse(typed))
              ? YamlText.key(typed)
              : Decimals.compact(TypedNumber.parse(typed));
      default -> YamlText.key(typed);
    };
  }

  private static EntryKind kindOfCheck(Set<String> keys) {
    if (keys.contains("when")) {
      return EntryKind.RESPONSE;
    }
    return keys.contains("max_gap") ? EntryKind.MAX_GAP : EntryKind.ALWAYS;
  }

  private static Entry read(EntryKind kind, YamlNode node, Map<String, String> fromPath) {
    Map<String, String> values = new HashMap<>(fromPath);
    members(node)
        .forEach(
            (key, value) -> {
              if (kind.inputs().contains(key)) {
                values.putIfAbsent(key, text(value));
              }
            });
    return new Entry(kind, values);
  }

  private static String text(YamlNode value) {
    if (value.isList()) {
      return value.asList().stream().map(Entry::text).collect(joining(", "));
    }
    return value.isMap() || value.isNull() ? "" : value.asText();
  }

  private static Map<String, YamlNode> mapping(YamlNode parent, String key) {
    return members(members(parent).get(key));
  }

  private static Map<String, YamlNode> members(@Nullable YamlNode node) {
    return node != null && node.isMap() ? node.asMap() : Map.of();
  }
}

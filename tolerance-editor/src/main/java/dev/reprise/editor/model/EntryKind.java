package dev.reprise.editor.model;

import java.util.List;

/** What a tolerance file holds besides rules, each with the inputs of its form. */
public enum EntryKind {
  KEY_MATCH("Match an array by key", "topic", "array", "key"),
  NEAREST_MATCH("Match an array by nearest", "topic", "array", "nearest", "within"),
  STREAMS("Split a topic into streams", "topic", "streams"),
  SIGNAL("Signal", "name", "topic", "field"),
  ALWAYS("Check that always holds", "name", "always"),
  RESPONSE("Check with a deadline", "name", "when", "then", "within"),
  MAX_GAP("Check that a topic is alive", "name", "topic", "max_gap");

  public static final List<EntryKind> MATCHING = List.of(KEY_MATCH, NEAREST_MATCH, STREAMS);
  public static final List<EntryKind> CHECKING = List.of(SIGNAL, ALWAYS, RESPONSE, MAX_GAP);

  private final String title;
  private final String inputs;

  EntryKind(String title, String... inputs) {
    this.title = title;
    this.inputs = String.join(" ", inputs);
  }

  public String title() {
    return title;
  }

  public List<String> inputs() {
    return List.of(inputs.split(" "));
  }

  /** What to type into an input, by example. */
  public String hint(String input) {
    return switch (input) {
      case "topic" -> "/objects";
      case "array" -> "markers";
      case "key" -> "ns, id";
      case "nearest" -> "position";
      case "within" -> this == RESPONSE ? "3 (seconds)" : "0.5 (metres)";
      case "streams" -> "header.frame_id";
      case "name" -> this == SIGNAL ? "v" : "speed limit";
      case "field" -> "linear.x";
      case "always" -> "abs(v) <= 0.5";
      case "when" -> "gap < 0.5";
      case "then" -> "v <= 0.05";
      default -> "0.3 (seconds)";
    };
  }

  boolean isCheck() {
    return this == ALWAYS || this == RESPONSE || this == MAX_GAP;
  }
}

package dev.reprise.engine.compare.verdict;

import dev.reprise.engine.meaning.Times;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Field paths without indexes, such as {@code poses.position.x}. A backslash precedes a dot or a
 * backslash that is part of a name, as it can be in JSON, and the empty name is {@code ""}.
 */
public final class FieldNames {
  /** The name that all keys share once a JSON topic has too many to follow one by one. */
  public static final String FURTHER = "(further fields)";

  private static final String EMPTY_NAME = "\"\"";

  private FieldNames() {}

  /** The stamp or counter that the field is part of, going by ROS's and Foxglove's names. */
  public static Optional<String> stampOrCounter(String field) {
    if (Times.isPart(names(field).getLast()) && Times.isStampName(names(parent(field)).getLast())) {
      return Optional.of(parent(field));
    }
    return ("." + field).endsWith(".header.seq") ? Optional.of(field) : Optional.empty();
  }

  /** The path of a message's field. */
  public static String child(String parent, String name) {
    String part = name.replace("\\", "\\\\").replace(".", "\\.");
    if (name.isEmpty() || name.equals(EMPTY_NAME)) {
      part = name.isEmpty() ? EMPTY_NAME : "\\" + name;
    }
    return parent.isEmpty() ? part : parent + "." + part;
  }

  /** Empty for a top-level field. */
  public static String parent(String field) {
    int lastDot = 0;
    for (int i = 0; i < field.length(); i += field.charAt(i) == '\\' ? 2 : 1) {
      lastDot = field.charAt(i) == '.' ? i : lastDot;
    }
    return field.substring(0, lastDot);
  }

  /** The names along the path, as the frames have them. */
  public static List<String> names(String field) {
    List<String> names = new ArrayList<>();
    StringBuilder name = new StringBuilder();
    int start = 0;
    for (int i = 0; i <= field.length(); i++) {
      if (i == field.length() || field.charAt(i) == '.') {
        names.add(field.substring(start, i).equals(EMPTY_NAME) ? "" : name.toString());
        name.setLength(0);
        start = i + 1;
      } else {
        name.append(field.charAt(field.charAt(i) == '\\' && i + 1 < field.length() ? ++i : i));
      }
    }
    return names;
  }

  /** The names joined by dots, which may stand for more than one field. */
  public static String unescaped(String field) {
    return String.join(".", names(field));
  }

  /** The field, then each message that holds it. */
  public static Stream<String> outwards(String field) {
    return Stream.iterate(field, path -> !path.isEmpty(), FieldNames::parent);
  }

  /**
   * Whether the field is the outer one or lies inside it. Everything lies inside the empty path.
   */
  public static boolean within(String field, String outer) {
    return outer.isEmpty() || field.equals(outer) || field.startsWith(outer + ".");
  }
}

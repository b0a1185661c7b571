package dev.reprise.engine.verdict;

import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Field paths without indexes, such as {@code poses.position.x}. */
public final class FieldNames {
  /**
   * Where the JSON decoder keeps the digits of numbers that a double cannot hold, by JSON pointer.
   */
  public static final String EXACT_NUMBERS = "(exact numbers)";

  private static final Pattern STAMP_PART =
      Pattern.compile("(.*\\.)?(stamp|timestamp)\\.(secs?|seconds|nanosec|nsecs?|nanos)");

  private FieldNames() {}

  /** The stamp or counter that the field is part of, going by ROS's and Foxglove's names. */
  public static Optional<String> stampOrCounter(String field) {
    if (STAMP_PART.matcher(field).matches()) {
      return Optional.of(parent(field));
    }
    return ("." + field).endsWith(".header.seq") ? Optional.of(field) : Optional.empty();
  }

  /** Empty for a top-level field. */
  public static String parent(String field) {
    return field.substring(0, Math.max(0, field.lastIndexOf('.')));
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

package dev.reprise.engine.verdict;

import java.util.stream.Stream;

/** Field paths without indexes, such as {@code poses.position.x}. */
public final class FieldNames {
  private FieldNames() {}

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

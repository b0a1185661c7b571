package dev.reprise.engine.base.text;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Puts the parts of a caption together. */
public final class Phrases {
  private Phrases() {}

  /** Leaves out the parts that are empty. */
  public static String join(String separator, String... parts) {
    return Stream.of(parts).filter(part -> !part.isEmpty()).collect(Collectors.joining(separator));
  }

  /** Such as "a, b and 3 more". */
  public static String firstOf(List<String> names, int most) {
    return names.stream().limit(most).collect(Collectors.joining(", "))
        + (names.size() > most ? " and " + (names.size() - most) + " more" : "");
  }
}

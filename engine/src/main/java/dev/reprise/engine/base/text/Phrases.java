package dev.reprise.engine.base.text;

import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Puts the parts of a caption together. */
public final class Phrases {
  private Phrases() {}

  /** Leaves out the parts that are empty. */
  public static String join(String separator, String... parts) {
    return Stream.of(parts).filter(part -> !part.isEmpty()).collect(Collectors.joining(separator));
  }
}

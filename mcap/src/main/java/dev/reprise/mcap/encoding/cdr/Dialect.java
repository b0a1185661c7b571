package dev.reprise.mcap.encoding.cdr;

/**
 * One combination of the choices on which XCDR2 writers disagree. It notes which of them mattered
 * for a frame.
 */
final class Dialect {
  /** XTypes 1.3 as written is dialect 0. */
  static final int COUNT = 8;

  private static final int UNMARKED_IS_FINAL = 1;
  private static final int ENUMS_ARE_PRIMITIVE = 2;
  private static final int IGNORES_MAP_KEYS = 4;

  private final int answers;
  private int asked;

  Dialect(int answers) {
    this.answers = answers;
  }

  /** Cyclone DDS takes a type without an annotation as final; the standard, as appendable. */
  boolean unmarkedIsFinal() {
    return ask(UNMARKED_IS_FINAL);
  }

  /** Fast CDR puts no byte length before a collection of enums. */
  boolean enumsArePrimitive() {
    return ask(ENUMS_ARE_PRIMITIVE);
  }

  /** Fast CDR puts no byte length before a map of primitive values, whatever its keys are. */
  boolean ignoresMapKeys() {
    return ask(IGNORES_MAP_KEYS);
  }

  boolean mattered() {
    return asked != 0;
  }

  /** Whether a dialect with a lower number has already read the frame in the same way. */
  boolean repeatsAnother() {
    return (answers & ~asked) != 0;
  }

  private boolean ask(int question) {
    asked |= question;
    return (answers & question) != 0;
  }
}

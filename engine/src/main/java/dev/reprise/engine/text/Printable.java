package dev.reprise.engine.text;

import static java.util.stream.Collectors.joining;

import java.util.regex.Pattern;

/** Spells out the characters that would move a terminal's cursor, forge a line or reverse text. */
public final class Printable {
  private static final Pattern UNSAFE =
      Pattern.compile("[\\p{Cc}\\u2028\\u2029\\u202a-\\u202e\\u2066-\\u2069&&[^\\t]]");

  private Printable() {}

  public static String line(String text) {
    return UNSAFE
        .matcher(text)
        .replaceAll(match -> "\\\\u%04x".formatted((int) match.group().charAt(0)));
  }

  /** At most so many characters, of which the last says that more were there. */
  public static String cut(String text, int maxChars) {
    if (text.length() <= maxChars) {
      return text;
    }
    return text.substring(
            0, maxChars - (Character.isLowSurrogate(text.charAt(maxChars - 1)) ? 2 : 1))
        + "…";
  }

  /**
   * Keeps the line ends, and indents what follows them so that it cannot pass for a line of ours.
   */
  public static String block(String text, String indent) {
    return text.lines().map(Printable::line).collect(joining("\n" + indent));
  }
}

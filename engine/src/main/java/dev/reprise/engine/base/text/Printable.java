package dev.reprise.engine.base.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Escapes the characters that could move a terminal's cursor, fake a line, reverse text or act as a
 * command to a CI server.
 */
public final class Printable {
  /**
   * The character that makes a line of a CI job's log a command: GitHub obeys {@code ::name::} at
   * the start and {@code ##[name]} anywhere, as Azure and TeamCity do {@code ##name[...]}.
   */
  private static final Pattern CI_COMMAND =
      Pattern.compile("(?U)^\\s*+:(?=:.*::)|#(?=#(?:vso|teamcity)?\\[)");

  private Printable() {}

  public static String line(String text) {
    String line = withoutControls(text);
    return line.contains("::") || line.contains("##")
        ? CI_COMMAND
            .matcher(line)
            .replaceAll(
                match ->
                    Matcher.quoteReplacement(
                        line.substring(match.start(), match.end() - 1)
                            + spelled(line.charAt(match.end() - 1))))
        : line;
  }

  private static String withoutControls(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    int plain = Ascii.printableEnd(bytes, 0, bytes.length);
    if (plain == bytes.length) {
      return text;
    }
    StringBuilder shown = new StringBuilder();
    int copied = 0;
    for (int i = plain; i < text.length(); i++) {
      if (isUnsafe(text.charAt(i))) {
        shown.append(text, copied, i).append(spelled(text.charAt(i)));
        copied = i + 1;
      }
    }
    return copied == 0 ? text : shown.append(text, copied, text.length()).toString();
  }

  private static boolean isUnsafe(char character) {
    return Character.isISOControl(character)
        ? character != '\t'
        : (character >= 0x2028 && character <= 0x202e)
            || (character >= 0x2066 && character <= 0x2069);
  }

  private static String spelled(char character) {
    return "\\u" + HexFormat.of().toHexDigits(character);
  }

  /** Shortens text to at most this many characters, ending in an ellipsis if any were removed. */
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

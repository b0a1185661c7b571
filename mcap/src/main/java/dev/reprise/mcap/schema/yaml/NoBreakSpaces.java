package dev.reprise.mcap.schema.yaml;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where a text has no-break spaces. They come with text that is pasted from a web page, and look
 * like spaces, but YAML takes them for letters.
 */
final class NoBreakSpaces {
  private static final Pattern ANY = Pattern.compile("[\\u00A0\\u2007\\u202F]");
  private static final Pattern COMMENT = Pattern.compile("(?:^|[ \\t])#");

  private final NavigableMap<Integer, String> hintsByLine = new TreeMap<>();

  NoBreakSpaces(String text) {
    if (!ANY.matcher(text).find()) {
      return;
    }
    int lineNumber = 0;
    for (String line : text.lines().toList()) {
      lineNumber++;
      Matcher space = ANY.matcher(COMMENT.split(line, 2)[0]);
      if (space.find()) {
        hintsByLine.put(
            lineNumber,
            "; line %d has a no-break space (U+%04X) in column %d: type a plain space in its place"
                .formatted(
                    lineNumber,
                    line.codePointAt(space.start()),
                    1 + line.codePointCount(0, space.start())));
      }
    }
  }

  /** The text as it looks. */
  static String asSeen(String text) {
    return ANY.matcher(text).replaceAll(" ");
  }

  /** What to add to an error about this line, counted from 1; mostly nothing. */
  String hintOn(int line) {
    return hintsByLine.getOrDefault(line, "");
  }

  /** For a syntax error, which the parser may notice only some lines later. */
  String hintUpTo(int line) {
    Map.Entry<Integer, String> nearest = hintsByLine.floorEntry(line);
    return nearest == null ? "" : nearest.getValue();
  }
}

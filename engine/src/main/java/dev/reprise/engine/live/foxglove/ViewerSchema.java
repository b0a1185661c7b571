package dev.reprise.engine.live.foxglove;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Respells a ros2msg schema for Lichtblick, which refuses a whole topic over one name that ROS 2
 * would not allow. CDR holds no names, so the frames need no change.
 */
final class ViewerSchema {
  private static final Pattern SECTION_START = Pattern.compile("(?m)^(?===)");

  /** The type, the name, the sign of a constant, and the value with any comment. */
  private static final Pattern MEMBER =
      Pattern.compile("(?m)^\\h*+([\\w/][^\\s#:]*+)\\h++(\\w++)(\\h*+=)?(.*+)$");

  private static final Pattern NOT_FINITE =
      Pattern.compile("(?i)[^#]*\\b(?:nan|inf|infinity)\\b.*");
  private static final Pattern LONG_TYPE_NAME = Pattern.compile("(?m)^(\\h*+(?:MSG: )?\\w++)/msg/");

  private ViewerSchema() {}

  /** The same text if it needs no change. */
  static String of(String schema) {
    // Lichtblick takes pkg/msg/Type and pkg/Type for two types.
    String text = LONG_TYPE_NAME.matcher(schema).replaceAll("$1/");
    return Arrays.stream(SECTION_START.split(text, -1))
        .map(ViewerSchema::section)
        .collect(joining());
  }

  private static String section(String text) {
    Set<String> taken =
        MEMBER
            .matcher(text)
            .results()
            .map(member -> member.group(2))
            .collect(toCollection(HashSet::new));
    return MEMBER
        .matcher(text)
        .replaceAll(
            member -> {
              boolean isConstant = member.group(3) != null;
              String name = name(member.group(2), isConstant, taken);
              if (member.group(1).startsWith("float")
                  && NOT_FINITE.matcher(member.group(4)).matches()) {
                // It reads no such literal, and no frame depends on a constant or a default.
                return isConstant ? "" : Matcher.quoteReplacement(member.group(1) + " " + name);
              }
              return Matcher.quoteReplacement(
                  text.substring(member.start(), member.start(2))
                      + name
                      + text.substring(member.end(2), member.end()));
            });
  }

  /** {@code maxSpeed} becomes {@code max_speed}, or {@code MAX_SPEED} for a constant. */
  private static String name(String given, boolean isConstant, Set<String> taken) {
    String words = given.replaceAll("_++", "_").replaceAll("^_|_$", "");
    if (!words.equals(words.toUpperCase(Locale.ROOT))) {
      words = words.replaceAll("(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_");
    }
    if (words.isEmpty() || Character.isDigit(words.charAt(0))) {
      words = "n" + words;
    }
    String stem = isConstant ? words.toUpperCase(Locale.ROOT) : words.toLowerCase(Locale.ROOT);
    String name = stem;
    for (int copy = 2; !stem.equals(given) && !taken.add(name); copy++) {
      name = stem + "_" + copy;
    }
    return name;
  }
}

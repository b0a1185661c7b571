package dev.reprise.engine.base.text;

import java.io.File;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Masks secrets in text that comes from a user or a node: the values that are known to be secret,
 * and whatever is written as one, as in {@code token=abc} or {@code ws://user:abc@robot}.
 */
public final class Secrets {
  private static final String MASK = "***";

  /** Shorter values are not masked, since they occur by chance in any text. */
  private static final int SHORTEST_VALUE = 4;

  /** A value below this length is masked only where it stands as a word. */
  private static final int SHORTEST_WITHIN_WORDS = 8;

  private static final Pattern URL_USER = Pattern.compile("://(?:[^\\s/:@]*+:)?+([^\\s/]{1,512})@");
  private static final Pattern NAMED =
      Pattern.compile(
          "(?<![\\w.-])(?:(--[\\w.-]++) ++(?!-)|([\\w.-]++)[\"']?+(?::=| ?= ?|:(?![:/]) *+))"
              + "(?:(?i:bearer|basic) )?+");
  private static final Pattern VALUE =
      Pattern.compile("\"([^\"]++)\"|'([^']++)'|(\\[[^]]*+]|\\{[^}]*+}|[^\\s&\"'`]++)");
  private static final Pattern NO_SECRET = Pattern.compile("(?i)(?:true|false|null|none)[,;)}]?");
  private static final Pattern ASSIGNMENT =
      Pattern.compile("([\\w./:-]+?)(:?=)(.+)", Pattern.DOTALL);

  /** Longest first, as one may hold another. */
  private final List<String> values;

  private Secrets(Collection<String> found) {
    values =
        found.stream()
            .flatMap(String::lines)
            .map(String::strip)
            .filter(value -> value.length() >= SHORTEST_VALUE)
            .distinct()
            .sorted(Comparator.comparingInt(String::length).reversed())
            .toList();
  }

  /**
   * The secrets in the environment and in these settings.
   *
   * @param settings maps of parameters, nested to any depth, and lists of a command's words
   */
  public static Secrets of(Collection<?> settings) {
    List<String> found = new ArrayList<>();
    System.getenv()
        .forEach(
            (name, value) -> {
              if (value.length() >= SHORTEST_WITHIN_WORDS
                  && SecretNames.matches(name)
                  && !new File(value).exists()) {
                found.add(value);
              }
            });
    collect("", settings, found);
    return new Secrets(found);
  }

  /** Whether these settings, as {@link #of} takes them, hold a secret. */
  public static boolean areIn(Collection<?> settings) {
    List<String> found = new ArrayList<>();
    collect("", settings, found);
    return found.stream().anyMatch(value -> !value.isBlank());
  }

  public String mask(String text) {
    return maskWritten(maskKnown(text));
  }

  /** Masks only the known secret values. For our own messages, which may quote one. */
  public String maskKnown(String text) {
    String masked = text;
    for (String value : values) {
      if (masked.contains(value)) {
        masked =
            value.length() >= SHORTEST_WITHIN_WORDS
                ? masked.replace(value, MASK)
                : masked.replaceAll(
                    "(?<!\\p{Alnum})" + Pattern.quote(value) + "(?!\\p{Alnum})", MASK);
      }
    }
    return masked;
  }

  /** Masks only text that has the form of a secret, such as {@code token=abc}. */
  public static String maskWritten(String text) {
    return maskWritten(text, _ -> {});
  }

  /** A parameter's value as it may be shown. */
  public static String maskValue(String name, Object value) {
    if (isSecret(name, value)) {
      return MASK;
    }
    return value instanceof List<?> items
        ? maskWords(items.stream().map(String::valueOf).toList()).toString()
        : maskWritten(value.toString());
  }

  /** Masks the secrets in each word of a command line. */
  public static List<String> maskWords(List<String> words) {
    List<String> masked = new ArrayList<>();
    for (int i = 0; i < words.size(); i++) {
      Matcher assignment = ASSIGNMENT.matcher(words.get(i));
      masked.add(
          assignment.matches() && !isSecret(optionBefore(words, i), words.get(i))
              ? assignment.group(1)
                  + assignment.group(2)
                  + maskValue(assignment.group(1), assignment.group(3))
              : maskValue(optionBefore(words, i), words.get(i)));
    }
    return masked;
  }

  /** The option whose value the word is, or empty. */
  private static String optionBefore(List<?> words, int index) {
    return index > 0
            && words.get(index - 1) instanceof String option
            && option.startsWith("-")
            && !option.contains("=")
            && !String.valueOf(words.get(index)).startsWith("--")
        ? option
        : "";
  }

  private static boolean isSecret(String name, Object value) {
    return SecretNames.matches(name) && !NO_SECRET.matcher(value.toString()).matches();
  }

  private static void collect(String name, @Nullable Object setting, List<String> found) {
    switch (setting) {
      case null -> {}
      case Map<?, ?> map -> map.forEach((key, value) -> collect(name + "." + key, value, found));
      case Collection<?> items -> {
        List<?> words = new ArrayList<>(items);
        for (int i = 0; i < words.size(); i++) {
          collect(name + optionBefore(words, i), words.get(i), found);
        }
      }
      default -> {
        if (isSecret(name, setting)) {
          found.add(setting.toString());
        }
        String _ = maskWritten(setting.toString(), found::add);
      }
    }
  }

  private static String maskWritten(String text, Consumer<String> found) {
    // All that nodes print comes through here, and most of it needs no pattern.
    String masked = text.contains("://") ? maskUrls(text, found) : text;
    return SecretNames.mayBeIn(masked) ? maskNamed(masked, found) : masked;
  }

  private static String maskUrls(String text, Consumer<String> found) {
    return URL_USER
        .matcher(text)
        .replaceAll(
            url -> {
              found.accept(url.group(1));
              return Matcher.quoteReplacement(
                  text.substring(url.start(), url.start(1)) + MASK + "@");
            });
  }

  private static String maskNamed(String text, Consumer<String> found) {
    StringBuilder masked = new StringBuilder();
    Matcher name = NAMED.matcher(text);
    Matcher value = VALUE.matcher(text);
    int copied = 0;
    while (name.find()) {
      if (name.start() >= copied
          && SecretNames.matches(Objects.requireNonNullElse(name.group(1), name.group(2)))
          && value.region(name.end(), text.length()).lookingAt()
          && !NO_SECRET.matcher(value.group()).matches()) {
        int group = value.start(1) >= 0 ? 1 : (value.start(2) >= 0 ? 2 : 3);
        found.accept(value.group(group));
        masked.append(text, copied, value.start(group)).append(MASK);
        copied = value.end(group);
      }
    }
    return masked.append(text, copied, text.length()).toString();
  }
}

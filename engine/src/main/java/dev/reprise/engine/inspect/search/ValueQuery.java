package dev.reprise.engine.inspect.search;

import dev.reprise.engine.compare.requirement.Condition;
import dev.reprise.mcap.encoding.value.Decoder;
import dev.reprise.mcap.encoding.value.Value;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What to look for in frames: a text such as {@code base_scan}, a field's text such as {@code
 * frame_id == "map"}, or a condition such as {@code linear.x > 0.4}. A part of a topic's name may
 * come before the last two.
 *
 * @param topic in lower case; empty for every topic
 */
public record ValueQuery(String topic, Sought sought) {
  private static final Pattern COMPARES = Pattern.compile("[<>=]");
  private static final Pattern QUOTED = Pattern.compile("[\"'“‘](.+)[\"'”’]");
  private static final Pattern FIELD_TEXT =
      Pattern.compile("(?:(\\S+)\\s+)?([\\w.\\[\\]]+)\\s*==?\\s*[\"'“‘](.*)[\"'”’]");

  /** A test of one frame. */
  public interface Sought {
    /** False only if no frame of this type can pass. */
    boolean suits(Decoder decoder);

    /** The path of the first value that passes. */
    Optional<String> findIn(Value.Struct message);
  }

  /** Whether the text is meant as a comparison, and so is no name of a topic or a field. */
  public static boolean isComparison(String text) {
    return COMPARES.matcher(text).find();
  }

  /**
   * @throws IllegalArgumentException with a message for the user, if a comparison is malformed
   */
  public static ValueQuery parse(String typed) {
    String text = typed.strip();
    Matcher quoted = QUOTED.matcher(text);
    Matcher fieldText = FIELD_TEXT.matcher(text);
    if (quoted.matches() || !isComparison(text)) {
      return new ValueQuery("", TextSearch.containing(quoted.matches() ? quoted.group(1) : text));
    }
    if (fieldText.matches()) {
      return new ValueQuery(
          lower(Objects.requireNonNullElse(fieldText.group(1), "")),
          TextSearch.equalTo(fieldText.group(2), fieldText.group(3)));
    }
    // No condition starts with two operands, so then the first is the topic.
    String[] words = text.split("\\s+", 2);
    boolean named =
        words.length == 2
            && words[0].matches("/\\S*|[\\w/]+")
            && !words[0].equals("not")
            && (words[0].startsWith("/") || words[1].matches("(?s)[\\w(].*"));
    return new ValueQuery(
        named ? lower(words[0]) : "",
        new ConditionSearch(Condition.parseOnFields(named ? words[1] : text)));
  }

  public boolean isFor(String topicName) {
    return lower(topicName).contains(topic);
  }

  static String lower(String text) {
    return text.toLowerCase(Locale.ROOT);
  }
}

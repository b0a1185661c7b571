package dev.reprise.engine.trace;

import static java.util.stream.Collectors.joining;

import dev.reprise.engine.outcome.RepriseException;
import dev.reprise.mcap.recording.Channel;
import dev.reprise.mcap.recording.Recording;
import dev.reprise.mcap.yaml.Suggestions;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A topic's name, or a glob: {@code *} and {@code ?} match within a name, {@code **} across names.
 */
public final class TopicPattern {
  private static final Pattern PART = Pattern.compile("\\*\\*+|\\*|\\?|[^*?]+");

  private final String text;
  private final Pattern regex;

  public TopicPattern(String text) {
    this.text = text;
    regex =
        Pattern.compile(
            PART.matcher(text).results().map(part -> toRegex(part.group())).collect(joining()),
            Pattern.DOTALL);
  }

  /** The recording's topics that the patterns name; with no pattern, all but the reserved ones. */
  public static Set<String> select(List<String> patterns, Recording recording) {
    List<Channel> channels = recording.info().channels();
    if (patterns.isEmpty()) {
      return channels.stream()
          .filter(channel -> !Reserved.isReserved(channel))
          .map(Channel::topic)
          .collect(Collectors.toSet());
    }
    return select(
        patterns,
        channels.stream().map(Channel::topic).distinct().toList(),
        recording.path().toString());
  }

  /**
   * @throws RepriseException if a pattern matches nothing, since that is nearly always a slip
   */
  public static Set<String> select(List<String> patterns, Collection<String> topics, String where) {
    Set<String> selected = new HashSet<>();
    for (String text : patterns) {
      List<String> matches = topics.stream().filter(new TopicPattern(text)::matches).toList();
      if (matches.isEmpty()) {
        throw RepriseException.refused(
            "no topic in "
                + where
                + " matches '"
                + text
                + "'"
                + Suggestions.didYouMean(text, topics)
                + ". `reprise bag info` lists them");
      }
      selected.addAll(matches);
    }
    return selected;
  }

  public String text() {
    return text;
  }

  public boolean isGlob() {
    return text.contains("*") || text.contains("?");
  }

  /** The name itself is the most specific; then more literal characters, then fewer {@code **}. */
  public long specificity(String topic) {
    long literals = text.replaceAll("[*?]", "").length();
    return text.equals(topic)
        ? Long.MAX_VALUE
        : (literals << Integer.SIZE) - text.chars().filter(character -> character == '*').count();
  }

  public boolean matches(String topic) {
    return text.equals(topic) || regex.matcher(topic).matches();
  }

  private static String toRegex(String part) {
    if (part.startsWith("**")) {
      return ".*";
    }
    return switch (part) {
      case "*" -> "[^/]*";
      case "?" -> "[^/]";
      default -> Pattern.quote(part);
    };
  }
}

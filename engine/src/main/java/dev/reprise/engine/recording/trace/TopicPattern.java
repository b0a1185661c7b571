package dev.reprise.engine.recording.trace;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.schema.yaml.Suggestions;
import java.util.BitSet;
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
  // Wildcards, among the pattern's code points.
  private static final int ONE_IN_NAME = -1;
  private static final int ANY_IN_NAME = -2;
  private static final int ANY = -3;
  private static final Pattern PART = Pattern.compile("\\*++|.", Pattern.DOTALL);

  private final String text;
  private final int[] parts;

  public TopicPattern(String text) {
    this.text = text;
    parts = PART.matcher(text).results().mapToInt(part -> toPart(part.group())).toArray();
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

  /** Takes at most the topic's length times the pattern's, however many stars that has. */
  public boolean matches(String topic) {
    if (text.equals(topic) || !isGlob()) {
      return text.equals(topic);
    }
    // Bit n is set while the first n parts can match the characters read so far.
    BitSet matched = new BitSet();
    reach(matched, 0);
    for (int character : topic.codePoints().toArray()) {
      BitSet next = new BitSet();
      for (int n = matched.nextSetBit(0);
          n >= 0 && n < parts.length;
          n = matched.nextSetBit(n + 1)) {
        if (parts[n] == character || parts[n] == ANY || (parts[n] < 0 && character != '/')) {
          reach(next, parts[n] <= ANY_IN_NAME ? n : n + 1);
        }
      }
      matched = next;
    }
    return matched.get(parts.length);
  }

  /** A star may match nothing, and is never followed by another. */
  private void reach(BitSet matched, int count) {
    matched.set(count);
    if (count < parts.length && parts[count] <= ANY_IN_NAME) {
      matched.set(count + 1);
    }
  }

  private static int toPart(String part) {
    if (part.startsWith("**")) {
      return ANY;
    }
    return switch (part) {
      case "*" -> ANY_IN_NAME;
      case "?" -> ONE_IN_NAME;
      default -> part.codePointAt(0);
    };
  }
}

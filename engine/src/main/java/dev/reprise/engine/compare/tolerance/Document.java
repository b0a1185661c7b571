package dev.reprise.engine.compare.tolerance;

import static java.util.stream.Collectors.groupingBy;

import dev.reprise.engine.compare.metric.Rule;
import dev.reprise.engine.recording.trace.TopicPattern;
import dev.reprise.mcap.schema.yaml.YamlNode;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A tolerance file as it was written: whatever of it could be read, with the place of each part.
 */
record Document(
    @Nullable Written defaultRule,
    List<Entry> entries,
    Map<String, List<Entry>> byName,
    List<Entry> globs) {
  Document(@Nullable Written defaultRule, List<Entry> entries) {
    this(
        defaultRule,
        entries,
        entries.stream()
            .filter(entry -> !entry.pattern().isGlob())
            .collect(groupingBy(entry -> entry.pattern().text())),
        entries.stream().filter(entry -> entry.pattern().isGlob()).toList());
  }

  /**
   * @param rule null where it is invalid
   * @param key the field's name, or the key {@code metric} or {@code default_metric}
   */
  record Written(@Nullable Rule rule, YamlNode key) {}

  record Entry(
      TopicPattern pattern, YamlNode key, @Nullable Written metric, Map<String, Written> fields) {
    Stream<Written> rules() {
      return Stream.concat(Stream.ofNullable(metric), fields.values().stream());
    }
  }

  Stream<Written> rules() {
    return Stream.concat(Stream.ofNullable(defaultRule), entries.stream().flatMap(Entry::rules));
  }

  /** The entries that match, the most specific first, and of equals the one written first. */
  List<Entry> entriesFor(String topic) {
    return Stream.concat(byName.getOrDefault(topic, List.of()).stream(), globs.stream())
        .filter(entry -> entry.pattern().matches(topic))
        .sorted(
            Comparator.comparingLong((Entry entry) -> entry.pattern().specificity(topic))
                .reversed())
        .toList();
  }
}

package dev.reprise.engine.compare.tolerance;

import dev.reprise.engine.compare.metric.Metric;
import dev.reprise.engine.compare.metric.Rule;
import dev.reprise.engine.recording.trace.TopicPattern;
import dev.reprise.mcap.schema.yaml.Suggestions;
import dev.reprise.mcap.schema.yaml.YamlException;
import dev.reprise.mcap.schema.yaml.YamlNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads a tolerance file's structure, and goes on after a mistake so that all are listed at once.
 */
final class DocumentReader {
  private static final List<String> KINDS =
      Arrays.stream(Metric.values()).map(Metric::spelling).toList();

  private final Problems problems;

  DocumentReader(Problems problems) {
    this.problems = problems;
  }

  Document read(YamlNode root) {
    Map<String, YamlNode> top = keys(root, "the file", "default_metric", "topics");
    Document.Written defaultRule = written(root, top, "default_metric");
    if (defaultRule != null && Rule.IGNORE.equals(defaultRule.rule())) {
      error(
          defaultRule.key(),
          "`ignore` as the default would check nothing. Ignore the fields or topics that you mean");
    }
    List<Document.Entry> entries = new ArrayList<>();
    YamlNode topics = top.get("topics");
    if (topics != null) {
      map(topics).entrySet().stream()
          .takeWhile(_ -> !problems.isFull())
          .forEach(
              topic ->
                  entries.add(entry(topics.key(topic.getKey()), topic.getKey(), topic.getValue())));
    }
    return new Document(defaultRule, entries);
  }

  private Document.Entry entry(YamlNode key, String topic, YamlNode entry) {
    Map<String, YamlNode> parts = keys(entry, "a topic", "metric", "fields");
    Map<String, Document.Written> rules = new LinkedHashMap<>();
    YamlNode fields = parts.get("fields");
    if (fields != null) {
      map(fields)
          .forEach(
              (field, rule) ->
                  rules.put(field, new Document.Written(rule(rule), fields.key(field))));
    }
    return new Document.Entry(
        new TopicPattern(topic),
        key,
        written(entry, parts, "metric"),
        rules.isEmpty() ? Map.of() : rules);
  }

  private Document.@Nullable Written written(
      YamlNode parent, Map<String, YamlNode> parts, String key) {
    YamlNode node = parts.get(key);
    return node == null || node.isNull() ? null : new Document.Written(rule(node), parent.key(key));
  }

  private @Nullable Rule rule(YamlNode node) {
    if (!node.isMap() || node.get("kind") == null) {
      error(node, "a rule needs a `kind`, as in {kind: max_abs, threshold: 0.001}");
      return null;
    }
    YamlNode kind = node.require("kind");
    String spelling = attempt(kind::asText);
    if (spelling == null) {
      return null;
    }
    if (!KINDS.contains(spelling)) {
      error(kind, "unknown kind `" + spelling + "`" + hint(spelling, KINDS, "the kinds are"));
      return null;
    }
    Metric metric = Metric.valueOf(spelling.toUpperCase(Locale.ROOT));
    int errorsBefore = problems.errorsAdded();
    List<String> allowed = new ArrayList<>(List.of("kind"));
    metric.boundKey().ifPresent(allowed::add);
    if (metric.hasThreshold()) {
      allowed.add("non_finite");
    }
    Map<String, YamlNode> parts = keys(node, "`" + spelling + "`", allowed.toArray(String[]::new));
    double bound = metric.boundKey().map(key -> bound(node, metric, key)).orElse(0.0);
    YamlNode nonFinite = parts.get("non_finite");
    if (nonFinite != null
        && (nonFinite.isMap()
            || nonFinite.isList()
            || nonFinite.isNull()
            || !nonFinite.asText().equals("match"))) {
      error(nonFinite, "`non_finite` can only be `match`. Without it, NaN and infinity never pass");
    }
    return problems.errorsAdded() > errorsBefore
        ? null
        : new Rule(metric, bound, nonFinite != null);
  }

  private double bound(YamlNode rule, Metric metric, String key) {
    YamlNode node = rule.get(key);
    if (node == null) {
      error(rule, "`" + metric.spelling() + "` needs `" + key + "`");
      return 0;
    }
    Double bound = attempt(node::asDouble);
    if (bound != null && metric == Metric.BBOX_IOU && !(bound >= 0 && bound <= 1)) {
      error(node, "`min_iou` must be from 0 to 1, not " + node.asText());
    } else if (bound != null && !(bound >= 0)) {
      error(node, "`threshold` must be 0 or more, not " + node.asText());
    }
    return bound == null ? 0 : Math.abs(bound);
  }

  private Map<String, YamlNode> keys(YamlNode node, String owner, String... allowed) {
    Map<String, YamlNode> parts = new LinkedHashMap<>(map(node));
    for (String key : List.copyOf(parts.keySet())) {
      if (!List.of(allowed).contains(key) && !problems.isFull()) {
        error(
            node.key(key),
            "unknown key `" + key + "`" + hint(key, List.of(allowed), owner + " takes"));
        parts.remove(key);
      }
    }
    return parts;
  }

  private Map<String, YamlNode> map(YamlNode node) {
    Map<String, YamlNode> map = attempt(node::asMap);
    return map == null ? Map.of() : map;
  }

  private static String hint(String typed, List<String> known, String otherwise) {
    String near = Suggestions.didYouMean(typed, known);
    return near.isEmpty() ? "; " + otherwise + " " + String.join(", ", known) : near;
  }

  private <T> @Nullable T attempt(Supplier<T> read) {
    try {
      return read.get();
    } catch (YamlException wrongType) {
      problems.add(Problem.of(wrongType));
      return null;
    }
  }

  private void error(YamlNode at, String message) {
    problems.add(Problem.at(at, Problem.Severity.ERROR, message));
  }
}

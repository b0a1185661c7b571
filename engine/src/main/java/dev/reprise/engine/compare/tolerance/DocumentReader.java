package dev.reprise.engine.compare.tolerance;

import dev.reprise.engine.compare.metric.Bound;
import dev.reprise.engine.compare.metric.Metric;
import dev.reprise.engine.compare.metric.Metrics;
import dev.reprise.engine.compare.metric.Range;
import dev.reprise.engine.compare.metric.Rule;
import dev.reprise.engine.compare.metric.Setting;
import dev.reprise.engine.recording.trace.TopicPattern;
import dev.reprise.mcap.schema.yaml.Suggestions;
import dev.reprise.mcap.schema.yaml.YamlException;
import dev.reprise.mcap.schema.yaml.YamlNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads a tolerance file's structure, and goes on after a mistake so that all are listed at once.
 */
final class DocumentReader {
  private static final List<String> KINDS = Metrics.KINDS.stream().map(Metric::spelling).toList();

  private final Problems problems;

  DocumentReader(Problems problems) {
    this.problems = problems;
  }

  Document read(YamlNode root) {
    Map<String, YamlNode> top =
        keys(root, "the file", "default_metric", "topics", "signals", "checks");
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
    Map<String, YamlNode> parts = keys(entry, "a topic", "metric", "fields", "match", "streams");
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
    Metric metric = Metrics.named(spelling).orElseThrow();
    int errorsBefore = problems.errorsAdded();
    List<String> allowed = new ArrayList<>(List.of("kind"));
    metric.boundKey().ifPresent(allowed::add);
    metric.settings().forEach(setting -> allowed.add(setting.key()));
    if (metric.takesNonFinite()) {
      allowed.add("non_finite");
    }
    Map<String, YamlNode> parts = keys(node, "`" + spelling + "`", allowed.toArray(String[]::new));
    double bound = metric.bound().map(known -> bound(node, spelling, known)).orElse(0.0);
    for (int i = 0; i < metric.settings().size(); i++) {
      metric = withSetting(node, metric, metric.settings().get(i));
    }
    metric.conflict().ifPresent(conflict -> error(node, conflict));
    if (problems.errorsAdded() == errorsBefore
        && metric.bound().isPresent()
        && Set.of("kind", "non_finite").containsAll(parts.keySet())) {
      error(node, "`" + spelling + "` needs `" + allowed.get(1) + "` or `" + allowed.get(2) + "`");
    }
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

  private double bound(YamlNode rule, String kind, Bound bound) {
    return amount(rule, kind, bound.key(), bound.range(), bound.required()).orElse(bound.perfect());
  }

  private Metric withSetting(YamlNode rule, Metric metric, Setting setting) {
    return switch (setting) {
      case Setting.Amount amount ->
          amount(rule, metric.spelling(), amount.key(), amount.range(), amount.required())
              .map(amount.set()::apply)
              .orElse(metric);
      case Setting.Choice choice -> word(rule, choice).map(choice.set()).orElse(metric);
    };
  }

  /** Empty where the key is absent or wrong. */
  private Optional<Double> amount(
      YamlNode rule, String kind, String key, Range range, boolean required) {
    YamlNode node = rule.get(key);
    if (node == null) {
      if (required) {
        error(rule, "`" + kind + "` needs `" + key + "`");
      }
      return Optional.empty();
    }
    Double amount = attempt(node::asDouble);
    if (amount != null && !range.contains(amount)) {
      error(node, "`" + key + "` must be " + range.describe() + ", not " + node.asText());
      return Optional.empty();
    }
    return Optional.ofNullable(amount).map(Math::abs);
  }

  /** Empty where the key is absent or wrong. */
  private Optional<String> word(YamlNode rule, Setting.Choice choice) {
    YamlNode node = rule.get(choice.key());
    String word = node == null ? null : attempt(node::asText);
    if (node != null && word != null && !choice.words().contains(word)) {
      error(
          node,
          "unknown " + choice.key() + " `" + word + "`" + hint(word, choice.words(), "it can be"));
      return Optional.empty();
    }
    return Optional.ofNullable(word);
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

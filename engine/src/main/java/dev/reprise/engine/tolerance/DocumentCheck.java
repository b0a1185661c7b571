package dev.reprise.engine.tolerance;

import static java.util.stream.Collectors.joining;

import dev.reprise.engine.measure.FieldTree;
import dev.reprise.engine.measure.TopicType;
import dev.reprise.engine.metric.Metric;
import dev.reprise.engine.metric.Rule;
import dev.reprise.engine.verdict.FieldNames;
import dev.reprise.mcap.yaml.Suggestions;
import dev.reprise.mcap.yaml.YamlNode;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Checks a tolerance file against the topics that it is to judge. */
final class DocumentCheck {
  private final Document document;
  private final Map<String, TopicType> topics;
  private final List<Problem> problems;

  DocumentCheck(Document document, Map<String, TopicType> topics, List<Problem> problems) {
    this.document = document;
    this.topics = topics;
    this.problems = problems;
  }

  void run() {
    document.entries().forEach(this::entry);
    topics.forEach(
        (topic, type) -> {
          if (!type.input()) {
            topLevelFields(topic, type);
          }
        });
    if (document.rules().allMatch(written -> Rule.EXACT.equals(written.rule()))) {
      problems.add(
          new Problem(
              Problem.Severity.WARNING,
              0,
              0,
              "the file has no effect: everything stays bit_exact"));
    }
  }

  private void entry(Document.Entry entry) {
    String name = entry.pattern().text();
    TopicType named = topics.get(name);
    List<TopicType> matched =
        topics.entrySet().stream()
            .filter(topic -> entry.pattern().matches(topic.getKey()) && !topic.getValue().input())
            .map(Map.Entry::getValue)
            .toList();
    if (named == null && !entry.pattern().isGlob()) {
      error(
          entry.key(),
          "unknown topic `" + name + "`" + Suggestions.didYouMean(name, topics.keySet()));
    } else if (named == null && matched.isEmpty()) {
      add(
          entry.key(),
          Problem.Severity.WARNING,
          "`" + name + "` matches no compared topic; `*` stops at a slash and `**` does not");
    } else if (named != null && (named.input() || named.trees().isEmpty())) {
      String why =
          named.input()
              ? "is an outside input, which a resim feeds and does not compare"
              : "has no fields ("
                  + named.withoutFields()
                  + "), so it can only be compared as bytes";
      entry
          .rules()
          .filter(written -> !written.equals(entry.metric()) || !Rule.EXACT.equals(written.rule()))
          .forEach(written -> error(written.key(), "`" + name + "` " + why));
    } else {
      if (named == null) {
        add(entry.key(), Problem.Severity.PORTABILITY, "Cerulion 1.0 has no topic patterns");
      }
      entry.fields().forEach((field, written) -> field(name, matched, field, written));
    }
  }

  /** Under a pattern a field need only occur in one of the topics. */
  private void field(String topic, List<TopicType> matched, String path, Document.Written written) {
    List<FieldTree> found = matched.stream().flatMap(type -> type.find(path).stream()).toList();
    String withoutIndexes = path.replaceAll("\\[[\\d*]*]", "");
    if (!withoutIndexes.equals(path)) {
      error(
          written.key(),
          "a rule covers every element, so its path has no indexes: write `"
              + withoutIndexes
              + "`");
    } else if (found.isEmpty()) {
      Set<String> near =
          matched.stream()
              .flatMap(type -> type.trees().stream())
              .flatMap(tree -> tree.nearMisses(path).stream())
              .collect(Collectors.toCollection(TreeSet::new));
      error(
          written.key(),
          "`" + topic + "` has no field `" + path + "`" + Suggestions.didYouMean(path, near));
    } else {
      found.forEach(field -> suit(written, field, "", ""));
    }
  }

  /** A topic's metric, or the default, must suit each top-level field that no field rule takes. */
  private void topLevelFields(String topic, TopicType type) {
    TopicRules rules = new TopicRules(document, topic, type);
    for (FieldTree tree : type.trees()) {
      for (FieldTree field : tree.children()) {
        rules
            .source(field.path())
            .filter(source -> source.named().isEmpty())
            .ifPresent(
                source -> {
                  suit(
                      source.written(),
                      field,
                      " of `" + topic + "`",
                      ". Give that field {kind: bit_exact}, or name the fields to relax");
                  warnOfReach(source.written(), topic, field, rules);
                });
      }
    }
  }

  /** A blanket bound is meant for noise, and is easily wide enough for a flag or a stamp. */
  private void warnOfReach(
      Document.Written written, String topic, FieldTree field, TopicRules rules) {
    Rule rule = written.rule();
    if (rule == null || !rule.metric().hasThreshold()) {
      return;
    }
    if (Suitability.isFlag(field) && rule.bound() >= 1) {
      add(
          written.key(),
          Problem.Severity.WARNING,
          rule.describe() + " lets the flag `" + field.path() + "` of `" + topic + "` flip");
    }
    Stream.concat(
            field.children().stream(),
            field.children().stream().flatMap(child -> child.children().stream()))
        .filter(
            inner ->
                rules.ruleFor(inner.path()).equals(rule)
                    && (rule.metric() == Metric.MAX_REL || rule.bound() >= 1))
        .flatMap(inner -> FieldNames.stampOrCounter(inner.path()).stream())
        .forEach(
            stamp ->
                add(
                    written.key(),
                    Problem.Severity.WARNING,
                    rule.describe()
                        + " also relaxes `"
                        + stamp
                        + "` of `"
                        + topic
                        + "`, where that can be a long time. Give it a rule of its own"));
  }

  private void suit(Document.Written written, FieldTree field, String ofTopic, String remedy) {
    Rule rule = written.rule();
    if (rule == null) {
      return;
    }
    if (!Suitability.suits(rule.metric(), field)) {
      error(
          written.key(),
          "`"
              + rule.metric().spelling()
              + "` cannot judge field `"
              + field.path()
              + "`"
              + ofTopic
              + ", which is "
              + field.type().describe()
              + (remedy.isEmpty()
                  ? ". It takes "
                      + Suitability.metricsFor(field).stream()
                          .map(Metric::spelling)
                          .collect(joining(", "))
                  : remedy));
    } else if (!Suitability.suitsCerulion(rule, field)) {
      add(
          written.key(),
          Problem.Severity.PORTABILITY,
          "Cerulion 1.0 would refuse " + rule.describe() + " on `" + field.path() + "`");
    }
  }

  private void error(YamlNode at, String message) {
    add(at, Problem.Severity.ERROR, message);
  }

  private void add(YamlNode at, Problem.Severity severity, String message) {
    problems.add(Problem.at(at, severity, message));
  }
}

package dev.reprise.engine.compare.tolerance;

import static java.util.stream.Collectors.joining;

import dev.reprise.engine.compare.measure.FieldTree;
import dev.reprise.engine.compare.measure.TopicType;
import dev.reprise.engine.compare.metric.Metric;
import dev.reprise.engine.compare.metric.Rule;
import dev.reprise.mcap.schema.yaml.Suggestions;
import dev.reprise.mcap.schema.yaml.YamlNode;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Checks a tolerance file against the topics that it is to judge. */
final class DocumentCheck {
  private final Document document;
  private final Map<String, TopicType> topics;
  private final Problems problems;

  DocumentCheck(Document document, Map<String, TopicType> topics, Problems problems) {
    this.document = document;
    this.topics = topics;
    this.problems = problems;
  }

  void run() {
    document.entries().stream().takeWhile(_ -> !problems.isFull()).forEach(this::entry);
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
    if (problems.isFull()) {
      return;
    }
    List<TopicType> found =
        matched.stream().filter(type -> type.find(type.pathOf(path)).isPresent()).toList();
    String withoutIndexes = path.replaceAll("\\[[\\d*]*]", "");
    if (!withoutIndexes.equals(path)
        && found.stream().allMatch(type -> type.observed(type.pathOf(path)).isEmpty())) {
      error(
          written.key(),
          "a rule covers every element, so its path has no indexes: write `"
              + withoutIndexes
              + "`");
    } else if (found.isEmpty()) {
      Set<String> near =
          matched.stream()
              .flatMap(type -> type.roots().stream())
              .flatMap(tree -> tree.nearMisses(path).stream())
              .collect(Collectors.toCollection(TreeSet::new));
      error(
          written.key(),
          "`" + topic + "` has no field `" + path + "`" + Suggestions.didYouMean(path, near));
    } else {
      found.forEach(type -> suit(written, type, type.pathOf(path), "", ""));
    }
  }

  /** A topic's metric, or the default, must suit each top-level field that no field rule takes. */
  private void topLevelFields(String topic, TopicType type) {
    RuleSources sources = new RuleSources(document, topic, type);
    for (String field : MetricSuitability.topLevelFields(type)) {
      sources
          .of(field)
          .filter(source -> source.named().isEmpty())
          .ifPresent(
              source ->
                  suit(
                      source.written(),
                      type,
                      field,
                      " of `" + topic + "`",
                      ". Give that field {kind: bit_exact}, or name the fields to relax"));
    }
  }

  private void suit(
      Document.Written written, TopicType type, String path, String ofTopic, String remedy) {
    Rule rule = written.rule();
    if (rule == null) {
      return;
    }
    FieldTree field = type.find(path).orElseThrow();
    if (!MetricSuitability.suits(rule.metric(), type, path)) {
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
                      + MetricSuitability.metricsFor(type, path).stream()
                          .map(Metric::spelling)
                          .collect(joining(", "))
                  : remedy));
    } else if (!MetricSuitability.suitsCerulion(rule, field)) {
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

package dev.reprise.engine.compare.tolerance;

import static java.util.stream.Collectors.joining;

import dev.reprise.engine.compare.measure.FieldTree;
import dev.reprise.engine.compare.measure.TopicType;
import dev.reprise.engine.compare.metric.CompoundMetric;
import dev.reprise.engine.compare.metric.Metric;
import dev.reprise.engine.compare.metric.PackedMetric;
import dev.reprise.engine.compare.metric.Rule;
import dev.reprise.engine.compare.metric.Unmeasured;
import dev.reprise.engine.compare.verdict.FieldNames;
import dev.reprise.engine.meaning.PointCloud;
import dev.reprise.mcap.schema.yaml.Suggestions;
import dev.reprise.mcap.schema.yaml.YamlNode;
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
  private final Problems problems;

  DocumentCheck(Document document, Map<String, TopicType> topics, Problems problems) {
    this.document = document;
    this.topics = topics;
    this.problems = problems;
  }

  /**
   * @param hasMoreThanRules whether the file also has matches or checks
   */
  void run(boolean hasMoreThanRules) {
    document.entries().stream().takeWhile(_ -> !problems.isFull()).forEach(this::entry);
    topics.forEach(
        (topic, type) -> {
          if (!type.input()) {
            topLevelFields(topic, type);
          }
        });
    if (!hasMoreThanRules
        && document.rules().allMatch(written -> Rule.EXACT.equals(written.rule()))) {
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
        (entry.pattern().isGlob()
                ? topics.entrySet().stream()
                    .filter(topic -> entry.pattern().matches(topic.getKey()))
                    .map(Map.Entry::getValue)
                : Stream.ofNullable(named))
            .filter(type -> !type.input())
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
    sources
        .of("")
        .filter(source -> source.metric() instanceof CompoundMetric)
        .ifPresent(
            source ->
                suitCompound(
                    source.written(),
                    (CompoundMetric) source.metric(),
                    type,
                    "",
                    "`" + topic + "` as a whole"));
    sources.namedFields().forEach(field -> ignoredPart(sources, field));
    for (String field : MetricSuitability.topLevelFields(type)) {
      sources
          .of(field)
          .filter(
              source -> source.named().isEmpty() && !(source.metric() instanceof CompoundMetric))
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

  /** A compound metric reads all its parts, whatever their own rules say. */
  private void ignoredPart(RuleSources sources, String field) {
    RuleSources.Source own = sources.of(field).orElse(null);
    if (own != null && own.metric() == Unmeasured.IGNORE && !field.isEmpty()) {
      sources
          .around(field)
          .filter(outer -> outer.metric() instanceof CompoundMetric && outer.reaches(field))
          .filter(
              outer ->
                  !(outer.metric() instanceof PackedMetric)
                      || PointCloud.COORDINATES.contains(FieldNames.names(field).getLast()))
          .findFirst()
          .ifPresent(
              outer ->
                  error(
                      own.written().key(),
                      "`"
                          + field
                          + "` cannot be ignored, since the `"
                          + outer.metric().spelling()
                          + "` rule on line "
                          + outer.written().key().line()
                          + " measures it with the rest"));
    }
  }

  private void suitCompound(
      Document.Written written, CompoundMetric metric, TopicType type, String path, String what) {
    if (MetricSuitability.suits(metric, type, path)) {
      add(
          written.key(),
          Problem.Severity.PORTABILITY,
          "Cerulion 1.0 has no `" + metric.spelling() + "`");
      return;
    }
    error(
        written.key(),
        "`"
            + metric.spelling()
            + "` judges "
            + metric.subject()
            + ", which "
            + what
            + " is not"
            + MetricSuitability.suitedInside(metric, type, path)
                .map(inside -> ". Write it on the field `" + inside + "`")
                .orElseGet(() -> path.isEmpty() ? "" : takes(type, path)));
  }

  private static String takes(TopicType type, String path) {
    return ". It takes "
        + MetricSuitability.metricsFor(type, path).stream()
            .map(Metric::spelling)
            .collect(joining(", "));
  }

  private void suit(
      Document.Written written, TopicType type, String path, String ofTopic, String remedy) {
    Rule rule = written.rule();
    if (rule == null) {
      return;
    }
    FieldTree field = type.find(path).orElseThrow();
    if (rule.metric() instanceof CompoundMetric compound) {
      suitCompound(written, compound, type, path, "`" + path + "`");
    } else if (remedy.isEmpty() && MetricSuitability.isBoundOnTime(rule.metric(), type, path)) {
      error(
          written.key(),
          "`"
              + rule.metric().spelling()
              + "` would give the seconds and the nanoseconds of `"
              + path
              + "` the same bound. Write {kind: time, threshold: SECONDS}");
    } else if (!MetricSuitability.suits(rule.metric(), type, path)) {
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
              + (remedy.isEmpty() ? takes(type, path) : remedy));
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

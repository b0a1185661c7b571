package dev.reprise.engine.compare.tolerance;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.compare.measure.ArrayKeys;
import dev.reprise.engine.compare.measure.FieldTree;
import dev.reprise.engine.compare.measure.TopicType;
import dev.reprise.engine.compare.requirement.Condition;
import dev.reprise.engine.compare.requirement.ConditionParser;
import dev.reprise.engine.compare.requirement.Requirement;
import dev.reprise.engine.compare.requirement.Requirements;
import dev.reprise.engine.compare.requirement.Signal;
import dev.reprise.engine.compare.verdict.FieldNames;
import dev.reprise.mcap.schema.FieldType;
import dev.reprise.mcap.schema.yaml.Suggestions;
import dev.reprise.mcap.schema.yaml.YamlNode;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads {@code signals} and {@code checks}, and checks them against the topics. */
final class RequirementReader {
  /** A deadline's samples are kept in memory. */
  private static final int LONGEST_DEADLINE_SECONDS = 3600;

  private static final int LONGEST_GAP_SECONDS = 1_000_000_000;
  private static final double NS_PER_SECOND = 1e9;

  private final Map<String, TopicType> topics;

  private final Set<String> declared = new LinkedHashSet<>();
  private final Map<String, Signal> signals = new LinkedHashMap<>();
  private final Map<String, Requirement> requirements = new LinkedHashMap<>();

  private RequirementReader(Map<String, TopicType> topics) {
    this.topics = topics;
  }

  static Requirements read(YamlNode root, Map<String, TopicType> topics, Problems problems) {
    RequirementReader reader = new RequirementReader(topics);
    YamlNode signals = root.isMap() ? root.get("signals") : null;
    YamlNode checks = root.isMap() ? root.get("checks") : null;
    if (signals != null) {
      problems.attempt(
          () ->
              signals
                  .asMap()
                  .forEach(
                      (name, signal) ->
                          problems.attempt(() -> reader.signal(signals.key(name), signal))));
    }
    if (checks != null) {
      problems.attempt(
          () -> checks.asList().forEach(check -> problems.attempt(() -> reader.check(check))));
      problems.add(
          Problem.at(
              root.key("checks"), Problem.Severity.PORTABILITY, "Cerulion 1.0 has no `checks`"));
    }
    return new Requirements(reader.signals, List.copyOf(reader.requirements.values()));
  }

  private void signal(YamlNode key, YamlNode signal) {
    String name = key.asText();
    declared.add(name);
    if (!ConditionParser.isSignalName(name)) {
      throw key.error(
          "`"
              + name
              + "` cannot name a signal: use letters, digits and `_`, start with a letter, and"
              + " avoid and, or, not, true and false");
    }
    signal.allowOnly("topic", "field");
    String topic = topic(signal.require("topic"));
    YamlNode field = signal.require("field");
    requireNumber(topic, field);
    signals.put(name, new Signal(name, topic, field.asText()));
  }

  private void requireNumber(String topic, YamlNode written) {
    TopicType type = requireNonNull(topics.get(topic));
    String path = written.asText();
    FieldTree field = FieldLookup.require(topic, type, ArrayKeys.fieldOf(path), written);
    if (!field.isUntyped() && !(field.element() instanceof FieldType.Scalar)) {
      throw written.error(
          "a signal is one number or flag, and `"
              + field.path()
              + "` is "
              + field.type().describe());
    }
    List<String> indexed = ArrayKeys.arraysIn(path);
    for (String outer : FieldNames.outwards(field.path()).toList()) {
      FieldTree part = type.find(outer).orElseThrow();
      if (part.type() instanceof FieldType.ArrayOf && !indexed.contains(outer)) {
        throw written.error(
            "a signal is one number, and `"
                + outer
                + "` is an array: choose an element, as in `"
                + outer
                + "[0]`");
      }
      if (!part.mayBeArray() && type.observed() == null && indexed.contains(outer)) {
        throw written.error("`" + outer + "` is no array");
      }
    }
  }

  private void check(YamlNode check) {
    check.allowOnly("name", "always", "when", "then", "within", "topic", "max_gap");
    String name = check.require("name").asText();
    Set<String> keys = check.asMap().keySet();
    Requirement requirement;
    if (keys.equals(Set.of("name", "always"))) {
      requirement = new Requirement.Always(name, condition(check.require("always")));
    } else if (keys.equals(Set.of("name", "when", "then", "within"))) {
      requirement =
          new Requirement.Response(
              name,
              condition(check.require("when")),
              condition(check.require("then")),
              nanoseconds(check.require("within"), LONGEST_DEADLINE_SECONDS));
    } else if (keys.equals(Set.of("name", "topic", "max_gap"))) {
      requirement =
          new Requirement.MaxGap(
              name,
              topic(check.require("topic")),
              nanoseconds(check.require("max_gap"), LONGEST_GAP_SECONDS));
    } else {
      throw check.error(
          "beside its `name`, a check has either `always`; or `when`, `then` and `within`; or"
              + " `topic` and `max_gap`");
    }
    if (requirements.putIfAbsent(name, requirement) != null) {
      throw check.require("name").error("two checks are named `" + name + "`");
    }
  }

  private Condition condition(YamlNode written) {
    String text = written.asText();
    Condition condition;
    try {
      condition = Condition.parse(text);
    } catch (IllegalArgumentException malformed) {
      throw written.error(String.valueOf(malformed.getMessage()));
    }
    List<String> names = condition.signals().toList();
    if (names.isEmpty()) {
      throw written.error("this condition names no signal, so it checks nothing");
    }
    for (String name : names) {
      if (!declared.contains(name)) {
        String near = Suggestions.didYouMean(name, declared);
        throw written.error(
            "unknown signal `"
                + name
                + "`"
                + (near.isEmpty() ? "; define it under `signals`" : near));
      }
    }
    return condition;
  }

  private String topic(YamlNode written) {
    String topic = written.asText();
    if (!topics.containsKey(topic)) {
      throw written.error(
          "unknown topic `" + topic + "`" + Suggestions.didYouMean(topic, topics.keySet()));
    }
    return topic;
  }

  private static long nanoseconds(YamlNode written, int mostSeconds) {
    double seconds = written.asDouble();
    if (!(seconds >= 0 && seconds <= mostSeconds)) {
      throw written.error(
          "expected seconds from 0 to " + mostSeconds + ", found " + written.asText());
    }
    return Math.round(seconds * NS_PER_SECOND);
  }
}

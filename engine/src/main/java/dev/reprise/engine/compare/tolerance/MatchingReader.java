package dev.reprise.engine.compare.tolerance;

import dev.reprise.engine.compare.match.ArrayMatch;
import dev.reprise.engine.compare.match.Matching;
import dev.reprise.engine.compare.match.StreamMatch;
import dev.reprise.engine.compare.measure.FieldTree;
import dev.reprise.engine.compare.measure.TopicType;
import dev.reprise.engine.compare.metric.BoxIou;
import dev.reprise.engine.compare.verdict.FieldNames;
import dev.reprise.mcap.schema.FieldType;
import dev.reprise.mcap.schema.yaml.YamlException;
import dev.reprise.mcap.schema.yaml.YamlNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Reads each topic's {@code match} and {@code streams}, and checks them against its type. */
final class MatchingReader {
  /** What {@code nearest} names when the element is the point itself. */
  private static final String WHOLE_ELEMENT = ".";

  private MatchingReader() {}

  /**
   * By topic. For each array, and for the streams, the most specific entry that fits the type
   * decides.
   */
  static Map<String, Matching> read(
      YamlNode root, Document document, Map<String, TopicType> topics, Problems problems) {
    Map<String, Map<String, Matching>> byEntry = new HashMap<>();
    for (Document.Entry entry : document.entries()) {
      YamlNode body = root.require("topics").require(entry.pattern().text());
      if (body.isMap() && (body.get("match") != null || body.get("streams") != null)) {
        problems.add(
            Problem.at(
                entry.key(),
                Problem.Severity.PORTABILITY,
                "Cerulion 1.0 has no `match` or `streams`"));
        byEntry.put(entry.pattern().text(), entry(entry, body, topics, problems));
      }
    }
    Map<String, Matching> byTopic = new HashMap<>();
    for (String topic : byEntry.isEmpty() ? Set.<String>of() : topics.keySet()) {
      document.entriesFor(topic).stream()
          .flatMap(
              entry ->
                  Stream.ofNullable(
                      byEntry.getOrDefault(entry.pattern().text(), Map.of()).get(topic)))
          .forEach(matching -> byTopic.merge(topic, matching, Matching::and));
    }
    return byTopic;
  }

  /** What the topic's {@code bbox_iou} rules imply for the arrays beside the boxes. */
  static Matching ofBoxes(TopicType type, TopicRules rules) {
    Map<String, ArrayMatch> arrays = new LinkedHashMap<>();
    rules.measuredFields().stream()
        .filter(named -> rules.ruleFor(named).metric() instanceof BoxIou)
        .flatMap(named -> named.isEmpty() ? type.roots().stream() : type.find(named).stream())
        .flatMap(field -> field.isMessage() ? field.children().stream() : Stream.of(field))
        .filter(field -> rules.ruleFor(field.path()).metric() instanceof BoxIou)
        .forEach(field -> arrays.put(field.path(), new ArrayMatch.OfBoxes()));
    return new Matching(arrays, null, false);
  }

  private static Map<String, Matching> entry(
      Document.Entry entry, YamlNode body, Map<String, TopicType> topics, Problems problems) {
    SortedMap<String, TopicType> named = new TreeMap<>(topics);
    named
        .entrySet()
        .removeIf(topic -> !entry.pattern().matches(topic.getKey()) || topic.getValue().input());
    TopicType exactly = topics.get(entry.pattern().text());
    if (exactly != null && exactly.input()) {
      problems.add(
          Problem.at(
              entry.key(),
              Problem.Severity.ERROR,
              "`"
                  + entry.pattern().text()
                  + "` is an outside input, which a resim feeds and does not compare"));
    }
    Map<String, Matching> found = new HashMap<>();
    YamlNode streams = body.get("streams");
    if (streams != null) {
      problems.attempt(
          () -> whereItFits(named, found, (topic, type) -> streams(topic, type, streams)));
    }
    YamlNode match = body.get("match");
    if (match != null) {
      problems.attempt(
          () ->
              match
                  .asMap()
                  .forEach(
                      (array, how) ->
                          problems.attempt(
                              () ->
                                  whereItFits(
                                      named,
                                      found,
                                      (topic, type) ->
                                          array(topic, type, match.key(array), how)))));
    }
    return found;
  }

  /** Under a pattern, a match need only fit one of the topics. */
  private static void whereItFits(
      Map<String, TopicType> topics,
      Map<String, Matching> found,
      BiFunction<String, TopicType, Matching> read) {
    List<YamlException> misfits = new ArrayList<>();
    topics.forEach(
        (topic, type) -> {
          try {
            found.merge(topic, read.apply(topic, type), Matching::and);
          } catch (YamlException misfit) {
            misfits.add(misfit);
          }
        });
    if (!misfits.isEmpty() && misfits.size() == topics.size()) {
      throw misfits.getFirst();
    }
  }

  private static Matching streams(String topic, TopicType type, YamlNode written) {
    List<String> fields = paths(written);
    fields.forEach(field -> FieldLookup.require(topic, type, field, written));
    return new Matching(Map.of(), new StreamMatch.ByFields(fields), false);
  }

  private static Matching array(String topic, TopicType type, YamlNode name, YamlNode how) {
    Set<String> keys = how.allowOnly("key", "nearest", "within").asMap().keySet();
    FieldTree array = FieldLookup.require(topic, type, type.pathOf(name.asText()), name);
    if (!array.mayBeArray() && type.observed() == null) {
      throw name.error("`" + array.path() + "` is no array, but " + array.type().describe());
    }
    ArrayMatch match;
    if (keys.equals(Set.of("key"))) {
      match = byKey(topic, type, array, how.require("key"));
    } else if (keys.equals(Set.of("nearest", "within"))) {
      match = nearest(topic, type, array, how);
    } else {
      throw how.error(
          "a match has either `key`, or `nearest` and `within`, as in {key: [ns, id]} or {nearest:"
              + " position, within: 0.5}");
    }
    return new Matching(Map.of(array.path(), match), null, false);
  }

  private static ArrayMatch byKey(String topic, TopicType type, FieldTree array, YamlNode written) {
    List<String> keys = paths(written);
    String parent = FieldNames.parent(array.path());
    String beside = parent.isEmpty() ? "" : parent + ".";
    boolean inElements =
        keys.stream().allMatch(key -> FieldLookup.find(type, array.path() + "." + key).isPresent());
    boolean parallel =
        keys.stream()
            .allMatch(
                key ->
                    FieldLookup.find(type, beside + key).isPresent()
                        && type.find(FieldNames.child(parent, FieldNames.names(key).getFirst()))
                            .filter(other -> other.mayBeArray() || type.observed() != null)
                            .isPresent());
    if (parallel && !inElements) {
      return new ArrayMatch.Parallel(keys, false);
    }
    if (!inElements && !array.isMessage()) {
      keys.forEach(key -> FieldLookup.require(topic, type, beside + key, written));
      throw written.error(
          "the elements of `"
              + array.path()
              + "` have no fields, so each key must be an array beside it");
    }
    keys.forEach(key -> FieldLookup.require(topic, type, array.path() + "." + key, written));
    return new ArrayMatch.ByKey(keys, false);
  }

  private static ArrayMatch nearest(String topic, TopicType type, FieldTree array, YamlNode how) {
    YamlNode written = how.require("nearest");
    String point = written.asText().equals(WHOLE_ELEMENT) ? "" : written.asText();
    FieldTree field =
        point.isEmpty()
            ? array
            : FieldLookup.require(topic, type, array.path() + "." + point, written);
    boolean several = !point.isEmpty() && field.type() instanceof FieldType.ArrayOf;
    if (several || field.find("x").isEmpty() || field.find("y").isEmpty()) {
      throw written.error(
          "`nearest` takes a message with x, y and perhaps z, and `"
              + field.path()
              + "` is "
              + field.type().describe());
    }
    YamlNode within = how.require("within");
    if (!(within.asDouble() >= 0)) {
      throw within.error("`within` must be 0 or more, not " + within.asText());
    }
    return new ArrayMatch.Nearest(point, within.asDouble());
  }

  /** One path, or a list of them. */
  private static List<String> paths(YamlNode written) {
    List<String> paths =
        written.isList()
            ? written.asList().stream().map(YamlNode::asText).toList()
            : List.of(written.asText());
    if (paths.isEmpty()) {
      throw written.error("name at least one field");
    }
    return paths;
  }
}

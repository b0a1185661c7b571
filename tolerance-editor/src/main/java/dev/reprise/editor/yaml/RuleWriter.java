package dev.reprise.editor.yaml;

import static dev.reprise.editor.yaml.EntryWriter.parse;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.compare.metric.Rule;
import dev.reprise.mcap.schema.yaml.YamlException;
import dev.reprise.mcap.schema.yaml.YamlNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes one field's rule into a tolerance file's text. */
public final class RuleWriter {
  private RuleWriter() {}

  /**
   * The rule goes under the topic's own name, where it outranks patterns and inherited rules.
   *
   * @param field empty for the topic's metric
   * @throws RepriseException if the text is not YAML, or cannot be changed without changing
   *     something else
   */
  public static SourceText write(SourceText source, String topic, String field, Rule rule) {
    List<String> path = path(topic, field);
    String text = source.shown();
    YamlNode before;
    Map<String, YamlNode> present;
    try {
      before = parse(text);
      present = at(before, path);
    } catch (YamlException invalid) {
      throw EntryWriter.correctFirst(invalid);
    }
    try {
      String edited =
          present.isEmpty()
              ? Splices.set(text, path, rule.yaml())
              : rewrite(text, path, present, rule);
      YamlNode after = parse(edited);
      if (values(at(after, path)).equals(values(parse(rule.yaml()).asMap()))
          && EntryWriter.with(before.plain(), path, null)
              .equals(EntryWriter.with(after.plain(), path, null))) {
        return source.withShown(edited);
      }
    } catch (YamlException broken) {
      throw tangled(rule, broken.problem());
    }
    throw tangled(rule, "another rule would change too");
  }

  /** The keys under which a field's rule is written. */
  public static List<String> path(String topic, String field) {
    return field.isEmpty()
        ? List.of("topics", topic, "metric")
        : List.of("topics", topic, "fields", field);
  }

  /** Key by key, so that the rule keeps its style and the comments inside it. */
  private static String rewrite(
      String original, List<String> path, Map<String, YamlNode> present, Rule rule) {
    Map<String, YamlNode> wanted = parse(rule.yaml()).asMap();
    boolean losesKeys = !wanted.keySet().containsAll(present.keySet());
    String text = original;
    for (Map.Entry<String, YamlNode> part : wanted.entrySet()) {
      YamlNode old = present.get(part.getKey());
      if (losesKeys || old == null || !Objects.equals(old.plain(), part.getValue().plain())) {
        text = Splices.set(text, child(path, part.getKey()), part.getValue().asText());
      }
    }
    if (losesKeys) {
      Outline.Node written = Outline.of(text).orElseThrow();
      for (String key : path) {
        written = written.find(key).orElseThrow();
      }
      for (Outline.Pair pair : written.pairs()) {
        String key = pair.key().resolved.text;
        if (!wanted.containsKey(key)) {
          text = Splices.remove(text, child(path, key));
        }
      }
    }
    return text;
  }

  private static Map<String, @Nullable Object> values(Map<String, YamlNode> mapping) {
    Map<String, @Nullable Object> values = new HashMap<>();
    mapping.forEach((key, value) -> values.put(key, value.plain()));
    return values;
  }

  private static Map<String, YamlNode> at(YamlNode root, List<String> path) {
    Map<String, YamlNode> mapping = root.asMap();
    for (String key : path) {
      mapping = inside(mapping, key);
    }
    return mapping;
  }

  private static Map<String, YamlNode> inside(Map<String, YamlNode> mapping, String key) {
    YamlNode value = mapping.get(key);
    return value == null ? Map.of() : value.asMap();
  }

  private static List<String> child(List<String> path, String key) {
    return Stream.concat(path.stream(), Stream.of(key)).toList();
  }

  private static RepriseException tangled(Rule rule, String why) {
    return RepriseException.refused(
        "Nothing was changed: as this file is laid out, "
            + rule.yaml()
            + " cannot be put in ("
            + why
            + "). Type it into the YAML instead.");
  }
}

package dev.reprise.engine.compare.tolerance;

import dev.reprise.engine.compare.measure.FieldTree;
import dev.reprise.engine.compare.measure.TopicType;
import dev.reprise.mcap.schema.yaml.Suggestions;
import dev.reprise.mcap.schema.yaml.YamlNode;
import java.util.List;
import java.util.Optional;

/** Finds a field that a tolerance file names outside a rule. */
final class FieldLookup {
  private FieldLookup() {}

  /**
   * @throws YamlException at this node, with the nearest name, if the topic has no such field
   */
  static FieldTree require(String topic, TopicType type, String path, YamlNode at) {
    if (type.trees().isEmpty()) {
      throw at.error("`" + topic + "` has no fields (" + type.withoutFields() + ")");
    }
    return find(type, path)
        .orElseThrow(
            () -> {
              List<String> near =
                  type.roots().stream().flatMap(root -> root.nearMisses(path).stream()).toList();
              return at.error(
                  "`"
                      + topic
                      + "` has no field `"
                      + path
                      + "`"
                      + Suggestions.didYouMean(path, near));
            });
  }

  /** Where no schema lists the fields, a field must have occurred in a frame. */
  static Optional<FieldTree> find(TopicType type, String path) {
    return type.find(path)
        .filter(
            field ->
                !field.isUntyped() || type.observed() == null || type.observed(path).isPresent());
  }
}

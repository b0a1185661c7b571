package dev.reprise.engine.workspace.graph;

import static java.util.Objects.requireNonNull;

import dev.reprise.mcap.schema.yaml.YamlNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Turns nested parameters into flat ones, whose names join the keys with dots. A list that holds
 * mappings or lists has its items' positions as keys.
 */
final class DottedParams {
  private DottedParams() {}

  static Map<String, Object> of(String name, YamlNode value) {
    Map<String, Object> params = new LinkedHashMap<>();
    add(name, value, value, params);
    return params;
  }

  static Map<String, Object> of(YamlNode mapping) {
    Map<String, Object> params = new LinkedHashMap<>();
    addAll("", mapping, params);
    return params;
  }

  private static void addAll(String prefix, YamlNode mapping, Map<String, Object> params) {
    mapping.asMap().forEach((key, value) -> add(prefix + key, mapping.key(key), value, params));
  }

  private static void add(String name, YamlNode place, YamlNode value, Map<String, Object> params) {
    List<YamlNode> items = value.isList() ? value.asList() : List.of();
    if (value.isNull() || items.stream().anyMatch(YamlNode::isNull)) {
      throw place.error(
          "parameter `"
              + name
              + "` must be a number, true, false, text, or a list or mapping of those");
    }
    if (value.isMap()) {
      addAll(name + ".", value, params);
    } else if (items.stream().anyMatch(item -> item.isMap() || item.isList())) {
      for (int i = 0; i < items.size(); i++) {
        add(name + "." + i, items.get(i), items.get(i), params);
      }
    } else if (params.put(name, requireNonNull(value.plain())) != null) {
      throw place.error("parameter `" + name + "` is given twice");
    }
  }
}

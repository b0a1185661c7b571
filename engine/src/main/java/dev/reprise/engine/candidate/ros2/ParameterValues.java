package dev.reprise.engine.candidate.ros2;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.mcap.schema.yaml.YamlException;
import dev.reprise.mcap.schema.yaml.YamlNode;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What ROS 2 parameter files say.
 *
 * @param sections by the pattern of a node's full name, and then by the parameter's dotted name. A
 *     value is a Boolean, Long, Double or String, or a list of one of those
 */
record ParameterValues(Map<String, Map<String, Object>> sections) {
  private static final String PARAMETERS = "ros__parameters";

  ParameterValues() {
    this(new LinkedHashMap<>());
  }

  /** Later values replace earlier ones. Returns this. */
  ParameterValues addFile(byte[] content, String path) {
    addNodes(parsed(() -> YamlNode.parse(new String(content, UTF_8), path).plain()), "");
    return this;
  }

  ParameterValues addSettings(List<RosArguments.Setting> settings) {
    for (RosArguments.Setting setting : settings) {
      addValue(
          section(setting.node()),
          setting.name(),
          parsed(() -> YamlNode.parse(setting.yaml(), "-p " + setting.name()).plain()));
    }
    return this;
  }

  Map<String, Object> section(String pattern) {
    return sections.computeIfAbsent(
        pattern.startsWith("/") ? pattern : "/" + pattern, _ -> new LinkedHashMap<>());
  }

  Map<String, Object> forNode(String node) {
    Map<String, Object> values = new LinkedHashMap<>();
    sections.forEach((pattern, own) -> values.putAll(matches(pattern, node) ? own : Map.of()));
    return values;
  }

  String toYaml() {
    StringBuilder file = new StringBuilder();
    sections.forEach(
        (pattern, values) -> {
          if (!values.isEmpty()) {
            file.append(yaml(pattern)).append(":\n  " + PARAMETERS + ":\n");
            values.forEach(
                (name, value) -> file.append("    " + yaml(name) + ": " + yaml(value) + "\n"));
          }
        });
    return file.toString();
  }

  /** In a pattern, * stands for one part of a name, and ** for any number of parts. */
  private static boolean matches(String pattern, String node) {
    return node.matches(
        Arrays.stream(pattern.substring(1).split("/", 0))
            .map(
                part ->
                    switch (part) {
                      case "**" -> "(/[^/]+)*";
                      case "*" -> "/[^/]+";
                      default -> "/" + Pattern.quote(part);
                    })
            .collect(joining()));
  }

  private static Object parsed(Supplier<@Nullable Object> parse) {
    try {
      Object value = parse.get();
      return value == null ? Map.of() : value;
    } catch (YamlException invalid) {
      throw RepriseException.from(invalid);
    }
  }

  private void addNodes(Object tree, String node) {
    if (tree instanceof Map<?, ?> children) {
      children.forEach(
          (key, child) -> {
            if (key.equals(PARAMETERS)) {
              addValue(section(node), "", child);
            } else {
              addNodes(child, node + "/" + key.toString().replaceAll("^/|/$", ""));
            }
          });
    }
  }

  private static void addValue(Map<String, Object> section, String name, Object value) {
    if (value instanceof Map<?, ?> children) {
      children.forEach(
          (key, child) -> addValue(section, (name.isEmpty() ? "" : name + ".") + key, child));
    } else if (value != null) {
      section.put(name, value);
    }
  }

  private static String yaml(Object value) {
    return switch (value) {
      case String text -> TextNode.valueOf(text).toString();
      case List<?> items ->
          items.stream().map(ParameterValues::yaml).collect(joining(", ", "[", "]"));
      case Double number when number.isNaN() -> ".nan";
      case Double number when number.isInfinite() -> number > 0 ? ".inf" : "-.inf";
      default -> value.toString();
    };
  }
}

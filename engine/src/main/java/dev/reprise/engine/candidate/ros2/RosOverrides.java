package dev.reprise.engine.candidate.ros2;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.text.Secrets;
import dev.reprise.engine.workspace.graph.ParamOverride;
import dev.reprise.mcap.schema.yaml.Suggestions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** The {@code --param} values of a ROS 2 process or launch. */
public record RosOverrides(List<ParamOverride> all) {
  /** For a node's full name, with or without its first slash. */
  public Map<String, Object> forNode(String node) {
    Map<String, Object> values = new LinkedHashMap<>();
    all.stream()
        .filter(override -> override.node().equals(withoutSlash(node)))
        .forEach(override -> values.putAll(override.values()));
    return values;
  }

  /** As a parameter file. */
  public String toYaml() {
    return addTo(new ParameterValues()).toYaml();
  }

  ParameterValues addTo(ParameterValues values) {
    for (ParamOverride override : all) {
      if (!override.node().matches("\\w+(/\\w+)*")) {
        throw override.refused("'" + override.node() + "' is no name of a ROS 2 node");
      }
      values.section(override.node()).putAll(override.values());
    }
    return values;
  }

  /**
   * @param declared the values that each node announced, by its full name
   * @param form makes a value comparable with those
   * @throws RepriseException if a node did not take one, since the run would seem to have tested it
   */
  public void requireTaken(Map<String, Map<String, Object>> declared, UnaryOperator<Object> form) {
    Map<String, Map<String, Object>> nodes = new TreeMap<>();
    declared.forEach((node, values) -> nodes.put(withoutSlash(node), values));
    for (ParamOverride override : all) {
      override.requireNodeAmong(nodes.keySet());
      Map<String, Object> taken = requireNonNull(nodes.get(override.node()));
      override
          .values()
          .forEach(
              (name, value) -> {
                if (!taken.containsKey(name)) {
                  throw override.refused(
                      "that node declares no `"
                          + name
                          + "`"
                          + Suggestions.didYouMean(name, taken.keySet()));
                }
                if (!form.apply(value).equals(taken.get(name))) {
                  throw override.refused(
                      "it had no effect, as the node declared `"
                          + name
                          + "` with "
                          + Secrets.maskValue(name, taken.get(name)));
                }
              });
    }
  }

  private static String withoutSlash(String node) {
    return node.replaceFirst("^/", "");
  }
}

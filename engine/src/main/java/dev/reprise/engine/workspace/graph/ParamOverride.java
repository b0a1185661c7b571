package dev.reprise.engine.workspace.graph;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.text.Secrets;
import dev.reprise.mcap.schema.yaml.Suggestions;
import dev.reprise.mcap.schema.yaml.YamlException;
import dev.reprise.mcap.schema.yaml.YamlNode;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One {@code --param}: a value that a node gets for one run, in place of its own.
 *
 * @param node a graph node's id, or a ROS 2 node's full name without its first slash
 * @param name with dots between the keys of a nested parameter
 * @param yaml the value as it was typed
 */
public record ParamOverride(String node, String name, String yaml) {
  public static final String FLAG = "--param";

  /** It also takes ROS 2's {@code :=}. */
  private static final Pattern TYPED =
      Pattern.compile("(?s)/?([^.=\\s]+)\\.([^=]*[^=:\\s])\\s*:?=(.*)");

  /**
   * @param typed each as NODE.NAME=VALUE
   * @throws RepriseException if one has another form, or two set the same parameter
   */
  public static List<ParamOverride> parse(List<String> typed) {
    List<ParamOverride> overrides = typed.stream().map(ParamOverride::parse).toList();
    Set<String> seen = new HashSet<>();
    for (ParamOverride override : overrides) {
      for (String name : override.values().keySet()) {
        if (!seen.add(override.node + "." + name)) {
          throw override.refused("`" + name + "` is set twice. Give it one value");
        }
      }
    }
    return overrides;
  }

  private static ParamOverride parse(String typed) {
    Matcher parts = TYPED.matcher(typed.strip());
    if (!parts.matches()) {
      throw RepriseException.refused(
          FLAG
              + " takes NODE.NAME=VALUE, such as brake.limit_m=0.5, and not `"
              + Secrets.maskWritten(typed)
              + "`");
    }
    return new ParamOverride(parts.group(1), parts.group(2), parts.group(3).strip());
  }

  /** As the command line spells them, with secrets masked. */
  public static List<String> flags(List<ParamOverride> overrides) {
    return overrides.stream().flatMap(one -> Stream.of(FLAG, one.shown())).toList();
  }

  /**
   * The graph with these values in place of its own. A node refuses a name that it does not read.
   */
  public static Graph apply(List<ParamOverride> overrides, Graph graph) {
    for (ParamOverride override : overrides) {
      if (graph.ros2Entries().contains(override.node)) {
        throw override.refused(
            "'" + override.node + "' is a ros2 entry, whose parameters only the graph file sets");
      }
      override.requireNodeAmong(graph.nodeIds());
    }
    return graph.withNodes(graph.nodes().stream().map(node -> apply(overrides, node)).toList());
  }

  private static Graph.Node apply(List<ParamOverride> overrides, Graph.Node node) {
    Map<String, Object> params = new LinkedHashMap<>(node.params());
    overrides.stream()
        .filter(override -> override.node.equals(node.id()))
        .forEach(override -> set(override.name, override.parsed(), params));
    return new Graph.Node(node.id(), node.type(), node.inputs(), node.outputs(), params);
  }

  /** A mapping changes only the keys that it has. Any other value replaces all that was there. */
  private static void set(String name, YamlNode value, Map<String, Object> params) {
    if (value.isMap()) {
      value.asMap().forEach((key, child) -> set(name + "." + key, child, params));
      return;
    }
    Map<String, Object> given = DottedParams.of(name, value);
    params.keySet().removeIf(old -> (old + ".").startsWith(name + ".") && !given.containsKey(old));
    params.putAll(given);
  }

  /** By dotted name. There are several if the value is a mapping. */
  public Map<String, Object> values() {
    try {
      Map<String, Object> values = parsed().isNull() ? Map.of() : DottedParams.of(name, parsed());
      if (values.isEmpty()) {
        throw refused(
            "it has no value. Text that is empty or begins with # needs quotes: NAME=\"'#text'\"");
      }
      return values;
    } catch (YamlException invalid) {
      throw refused("the value is read as YAML: " + invalid.problem());
    }
  }

  /** NODE.NAME=VALUE, secrets included. */
  public String typed() {
    return node + "." + name + "=" + yaml;
  }

  /** The same, with a secret masked. */
  public String shown() {
    return node + "." + name + "=" + Secrets.maskValue(name, yaml);
  }

  public void requireNodeAmong(Collection<String> nodes) {
    if (!nodes.contains(node)) {
      throw refused(
          "there is no node '"
              + node
              + "'"
              + Suggestions.didYouMean(node, nodes)
              + ". The nodes are: "
              + String.join(", ", nodes));
    }
  }

  public RepriseException refused(String problem) {
    return RepriseException.refused(FLAG + " " + node + "." + name + ": " + problem);
  }

  private YamlNode parsed() {
    return YamlNode.parse(yaml, FLAG);
  }
}

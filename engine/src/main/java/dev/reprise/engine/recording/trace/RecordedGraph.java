package dev.reprise.engine.recording.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.engine.workspace.graph.Graph;
import dev.reprise.engine.workspace.graph.GraphReader;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.schema.yaml.YamlNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;

/** A recording's {@code graph.yaml}: the graph as it ran, in the keys that Cerulion knows. */
public final class RecordedGraph {
  private RecordedGraph() {}

  /** Reprise's own manifest says more, so it is used where there is one. */
  public static Optional<Graph> read(Recording recording) {
    String stem = String.valueOf(recording.path().getFileName()).replaceFirst("\\.mcap$", "");
    Optional<Graph> own = RunManifest.read(recording).map(RunManifest::graph);
    return own.isPresent()
        ? own
        : recording
            .attachment(Reserved.GRAPH)
            .map(text -> YamlNode.parse(new String(text, UTF_8), Reserved.GRAPH))
            .map(written -> GraphReader.read(withoutLaterKeys(written), stem));
  }

  /** Versions after Cerulion 1.0 add keys that say nothing of how the nodes are wired. */
  private static YamlNode withoutLaterKeys(YamlNode written) {
    if (!(written.plain() instanceof Map<?, ?> root)
        || !(root.get("nodes") instanceof List<?> nodes)) {
      return written;
    }
    boolean changed = root.keySet().removeAll(Set.of("args"));
    for (Object node : nodes) {
      changed |=
          node instanceof Map<?, ?> entry && entry.keySet().removeAll(Set.of("isolate", "params"));
    }
    return changed ? YamlNode.parse(new Yaml().dump(root), Reserved.GRAPH) : written;
  }

  public static String yaml(Graph graph) {
    Map<String, Object> root = new LinkedHashMap<>();
    root.put("prefix", graph.prefix());
    root.put("nodes", graph.nodes().stream().map(node -> entry(graph, node)).toList());
    if (!graph.multiPublisherTopics().isEmpty()) {
      root.put("multi_publisher_topics", graph.multiPublisherTopics());
    }
    if (!graph.levelAssignments().isEmpty()) {
      root.put("level_assignments", graph.levelAssignments());
    }
    DumperOptions options = new DumperOptions();
    options.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
    return new Yaml(options).dump(root);
  }

  private static Map<String, Object> entry(Graph graph, Graph.Node node) {
    Map<String, Object> entry = pair("id", node.id(), "type", node.type());
    if (!node.inputs().isEmpty()) {
      entry.put(
          "inputs",
          node.inputs().stream()
              .map(input -> pair("name", input.name(), "source", source(graph, input.topic())))
              .toList());
    }
    if (!node.outputs().isEmpty()) {
      entry.put(
          "outputs",
          node.outputs().stream()
              .map(
                  output -> {
                    Map<String, Object> written =
                        pair("name", output.name(), "schema", output.schema());
                    if (!output.topic().equals(defaultTopic(graph, node, output))) {
                      written.put("topic", output.topic());
                    }
                    return written;
                  })
              .toList());
    }
    return entry;
  }

  private static String source(Graph graph, String topic) {
    for (Graph.Node node : graph.nodes()) {
      for (Graph.Output output : node.outputs()) {
        if (output.topic().equals(topic) && topic.equals(defaultTopic(graph, node, output))) {
          return node.id() + "/" + output.name();
        }
      }
    }
    return topic;
  }

  private static String defaultTopic(Graph graph, Graph.Node node, Graph.Output output) {
    return Graph.defaultTopic(graph.prefix(), node.id(), output.name());
  }

  private static Map<String, Object> pair(
      String key, String value, String otherKey, String otherValue) {
    Map<String, Object> map = new LinkedHashMap<>();
    map.put(key, value);
    map.put(otherKey, otherValue);
    return map;
  }
}

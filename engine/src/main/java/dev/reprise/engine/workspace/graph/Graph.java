package dev.reprise.engine.workspace.graph;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A graph file with its topics resolved. Recordings store this, so component names are format.
 *
 * @param encoding of the outputs: {@link #CERULION} or {@link #CDR}
 * @param ros2Entries the ids of entries that name a ROS 2 process in place of a node type
 * @param ros2Hashes by id, of the entries that ran beside the graph; empty where none was started
 */
public record Graph(
    String name,
    String prefix,
    String encoding,
    List<Node> nodes,
    List<String> multiPublisherTopics,
    Map<String, Integer> levelAssignments,
    List<String> ros2Entries,
    Map<String, String> ros2Hashes)
    implements Serializable {
  public static final String CERULION = "cerulion";
  public static final String CDR = "cdr";

  /**
   * @param params Booleans, numbers, Strings and Lists of them. A nested one has a dotted name
   */
  public record Node(
      String id, String type, List<Input> inputs, List<Output> outputs, Map<String, Object> params)
      implements Serializable {

    public Input input(String name) {
      return inputs.stream().filter(input -> input.name().equals(name)).findFirst().orElseThrow();
    }

    public Output output(String name) {
      return outputs.stream()
          .filter(output -> output.name().equals(name))
          .findFirst()
          .orElseThrow();
    }
  }

  public record Input(String name, String topic) implements Serializable {}

  public record Output(String name, String schema, String topic) implements Serializable {}

  /** One with nothing but nodes, whose outputs are CDR. */
  public Graph(String name, String prefix, List<Node> nodes) {
    this(name, prefix, CDR, nodes, List.of(), Map.of(), List.of(), Map.of());
  }

  public static String defaultTopic(String prefix, String nodeId, String output) {
    return (prefix.isEmpty() ? "" : "/" + prefix) + "/" + nodeId + "/" + output;
  }

  public Optional<Node> node(String id) {
    return nodes.stream().filter(node -> node.id().equals(id)).findFirst();
  }

  public List<String> nodeIds() {
    return nodes.stream().map(Node::id).toList();
  }

  /** Each produced topic, in graph order, with the ids of the nodes that write it. */
  public Map<String, List<String>> producers() {
    Map<String, List<String>> producers = new LinkedHashMap<>();
    for (Node node : nodes) {
      for (Output output : node.outputs()) {
        producers.computeIfAbsent(output.topic(), _ -> new ArrayList<>()).add(node.id());
      }
    }
    return producers;
  }

  /** The topics that nodes read and none writes. */
  public List<String> outsideTopics() {
    Set<String> produced = producers().keySet();
    return nodes.stream()
        .flatMap(node -> node.inputs().stream())
        .map(Input::topic)
        .filter(topic -> !produced.contains(topic))
        .distinct()
        .toList();
  }

  public Graph withNodes(List<Node> others) {
    return new Graph(
        name,
        prefix,
        encoding,
        others,
        multiPublisherTopics,
        levelAssignments,
        ros2Entries,
        ros2Hashes);
  }

  public Graph withRos2Hashes(Map<String, String> hashes) {
    return new Graph(
        name, prefix, encoding, nodes, multiPublisherTopics, levelAssignments, ros2Entries, hashes);
  }
}

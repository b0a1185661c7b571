package dev.reprise.engine.workspace.graph;

import static java.util.Objects.requireNonNull;

import dev.reprise.mcap.schema.TypeNames;
import dev.reprise.mcap.schema.yaml.Suggestions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds where a graph's ports differ from those that its nodes declare. */
final class PortCheck {
  private final List<String> problems = new ArrayList<>();
  private final Map<String, String> typesByTopic = new HashMap<>();

  private PortCheck() {}

  static List<String> problems(Graph graph, Map<String, Declaration> declarations) {
    PortCheck check = new PortCheck();
    graph.nodes().forEach(node -> check.outputs(node, requireNonNull(declarations.get(node.id()))));
    graph.nodes().forEach(node -> check.inputs(node, requireNonNull(declarations.get(node.id()))));
    return check.problems;
  }

  private void outputs(Graph.Node node, Declaration declared) {
    List<String> listed = node.outputs().stream().map(Graph.Output::name).toList();
    undeclared(
        node, "output", listed, declared.outputs().stream().map(Declaration.Output::name).toList());
    for (Declaration.Output output : declared.outputs()) {
      if (!listed.contains(output.name())) {
        add(
            node,
            "has the output '%s', which the graph does not list. Add under its outputs: {name: %s, schema: %s}"
                .formatted(output.name(), output.name(), output.type()));
        continue;
      }
      Graph.Output wire = node.output(output.name());
      if (!names(wire.schema(), output.type())) {
        add(
            node,
            "publishes %s on '%s', but the graph says %s"
                .formatted(output.type(), output.name(), wire.schema()));
      }
      String other = typesByTopic.putIfAbsent(wire.topic(), output.type());
      if (other != null && !other.equals(output.type())) {
        add(
            node,
            "publishes %s on %s, where another node publishes %s"
                .formatted(output.type(), wire.topic(), other));
      }
    }
  }

  private void inputs(Graph.Node node, Declaration declared) {
    List<String> listed = node.inputs().stream().map(Graph.Input::name).toList();
    undeclared(
        node, "input", listed, declared.inputs().stream().map(Declaration.Input::name).toList());
    for (Declaration.Input input : declared.inputs()) {
      if (!listed.contains(input.name())) {
        add(
            node,
            "has the input '%s', which the graph does not connect. Add under its inputs: {name: %s, source: NODE/OUTPUT}"
                .formatted(input.name(), input.name()));
        continue;
      }
      String topic = node.input(input.name()).topic();
      String produced = typesByTopic.get(topic);
      if (produced != null && !produced.equals(input.type())) {
        add(
            node,
            "reads %s on '%s', but %s carries %s"
                .formatted(input.type(), input.name(), topic, produced));
      }
    }
  }

  private void undeclared(
      Graph.Node node, String kind, List<String> listed, List<String> declared) {
    for (String name : listed) {
      if (!declared.contains(name)) {
        add(
            node,
            "declares no " + kind + " '" + name + "'" + Suggestions.didYouMean(name, declared));
      }
    }
  }

  private static boolean names(String written, String type) {
    String canonical = TypeNames.canonical(written);
    return type.equals(canonical) || type.endsWith("/" + canonical);
  }

  private void add(Graph.Node node, String problem) {
    problems.add("node '" + node.id() + "' " + problem);
  }
}

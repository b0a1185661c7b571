package dev.reprise.engine.candidate.graph;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.recording.trace.RunManifest;
import dev.reprise.engine.workspace.graph.Declaration;
import dev.reprise.engine.workspace.graph.Graph;
import dev.reprise.engine.workspace.graph.ParamOverride;
import dev.reprise.engine.workspace.graph.Wiring;
import dev.reprise.mcap.schema.yaml.Suggestions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The graph that a resim runs: today's nodes where they are re-executed, and the recorded ones
 * where they are copied.
 */
record Selection(Graph graph, List<String> copiedNodes) {

  /**
   * @param chosen the ids to re-execute; empty for all
   */
  static Selection of(Graph today, RunManifest recorded, List<String> chosen) {
    if (chosen.isEmpty()) {
      return new Selection(today, List.of());
    }
    for (String id : chosen) {
      if (today.node(id).isEmpty()) {
        throw RepriseException.refused(
            "graph '%s' has no node '%s'%s. --resim takes `all`, or some of: %s"
                .formatted(
                    today.name(),
                    id,
                    Suggestions.didYouMean(id, today.nodeIds()),
                    String.join(", ", today.nodeIds())));
      }
    }
    List<Graph.Node> nodes = new ArrayList<>();
    recorded
        .graph()
        .nodes()
        .forEach(
            node ->
                nodes.add(chosen.contains(node.id()) ? today.node(node.id()).orElseThrow() : node));
    today.nodes().stream()
        .filter(node -> chosen.contains(node.id()) && recorded.graph().node(node.id()).isEmpty())
        .forEach(nodes::add);
    Selection selection =
        new Selection(
            today.withNodes(nodes),
            recorded.graph().nodeIds().stream().filter(id -> !chosen.contains(id)).toList());
    selection.requireSeparable(recorded.wiring());
    return selection;
  }

  List<Graph.Node> executedNodes() {
    return graph.nodes().stream().filter(node -> !copiedNodes.contains(node.id())).toList();
  }

  /** What re-executed nodes write today or wrote then, in graph order. */
  List<String> comparedTopics(Graph recorded) {
    return Stream.concat(graph.nodes().stream(), recorded.nodes().stream())
        .filter(node -> !copiedNodes.contains(node.id()))
        .flatMap(node -> node.outputs().stream())
        .map(Graph.Output::topic)
        .distinct()
        .toList();
  }

  void requireExecuted(List<ParamOverride> overrides) {
    for (ParamOverride override : overrides) {
      if (executedNodes().stream().noneMatch(node -> node.id().equals(override.node()))) {
        throw override.refused("that node is not re-executed. Add it to --resim");
      }
    }
  }

  private void requireSeparable(Wiring recorded) {
    Set<String> executedTopics = graph.withNodes(executedNodes()).producers().keySet();
    for (String id : copiedNodes) {
      Graph.Node node = graph.node(id).orElseThrow();
      Stream<String> written = node.outputs().stream().map(Graph.Output::topic);
      Stream<String> blocked =
          recorded.declaration(id).inputs().stream()
              .filter(Declaration.Input::block)
              .map(input -> node.input(input.name()).topic());
      for (String topic : Stream.concat(written, blocked).toList()) {
        if (executedTopics.contains(topic)) {
          throw RepriseException.refused(
              "node '%s' also writes %s, or makes its writer wait, so it cannot be left out. Add it to --resim"
                  .formatted(id, topic));
        }
      }
    }
  }
}

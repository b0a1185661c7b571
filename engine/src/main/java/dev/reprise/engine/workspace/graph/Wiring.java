package dev.reprise.engine.workspace.graph;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.RepriseException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A graph joined to what its nodes declare. Recordings store this, so component names are format.
 *
 * @param declarations by node id, as are the levels
 */
public record Wiring(
    Graph graph, Map<String, Declaration> declarations, Map<String, Integer> levels)
    implements Serializable {

  /**
   * @throws RepriseException listing every way in which the graph and its nodes disagree
   */
  public static Wiring of(Graph graph, Map<String, Declaration> declarations) {
    List<String> problems = PortCheck.problems(graph, declarations);
    if (!problems.isEmpty()) {
      throw invalid(graph, String.join("\n  - ", problems));
    }
    Wiring wiring = new Wiring(graph, declarations, new LinkedHashMap<>());
    Map<String, List<String>> producers = graph.producers();
    graph.nodeIds().forEach(id -> wiring.assignLevel(id, producers, new ArrayList<>()));
    return wiring;
  }

  public Declaration declaration(String nodeId) {
    return requireNonNull(declarations.get(nodeId));
  }

  public int level(String nodeId) {
    return requireNonNull(levels.get(nodeId));
  }

  /** One more than the deepest node that triggers this one. */
  private int assignLevel(String id, Map<String, List<String>> producers, List<String> triggered) {
    if (levels.containsKey(id)) {
      return level(id);
    }
    if (triggered.contains(id)) {
      List<String> cycle = triggered.subList(triggered.indexOf(id), triggered.size()).reversed();
      throw invalid(
          graph,
          "these nodes trigger each other for ever: "
              + id
              + " -> "
              + String.join(" -> ", cycle)
              + ". Let one of them read its input without triggering on it");
    }
    triggered.add(id);
    int least = 0;
    for (String input : declaration(id).trigger().inputs()) {
      String topic = graph.node(id).orElseThrow().input(input).topic();
      for (String producer : producers.getOrDefault(topic, List.of())) {
        least = Math.max(least, assignLevel(producer, producers, triggered) + 1);
      }
    }
    triggered.removeLast();
    int level = graph.levelAssignments().getOrDefault(id, least);
    if (level < least) {
      throw invalid(
          graph,
          "level_assignments puts '"
              + id
              + "' on level "
              + level
              + ", but what triggers it needs it on "
              + least
              + " or later");
    }
    levels.put(id, level);
    return level;
  }

  private static RepriseException invalid(Graph graph, String problems) {
    return RepriseException.refused(
        "graph '" + graph.name() + "' does not fit its nodes:\n  - " + problems);
  }
}

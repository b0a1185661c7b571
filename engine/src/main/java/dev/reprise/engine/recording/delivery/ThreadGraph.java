package dev.reprise.engine.recording.delivery;

import dev.reprise.engine.workspace.graph.Declaration;
import dev.reprise.engine.workspace.graph.Graph;
import dev.reprise.engine.workspace.graph.Wiring;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A delivery log's threads as the nodes of a graph, and its entities as their ports. */
final class ThreadGraph {
  private final Map<Integer, Set<Step.Lane>> lanesByThread =
      new TreeMap<>(Integer::compareUnsigned);
  private final Set<String> sentTopics = new HashSet<>();

  ThreadGraph(DeliveryLog log) {
    for (Step step : log.steps()) {
      Set<Step.Lane> lanes =
          lanesByThread.computeIfAbsent(step.thread(), _ -> new LinkedHashSet<>());
      step.items().forEach(item -> lanes.add(item.lane()));
    }
    lanes().filter(Step.Lane::isOutput).forEach(lane -> sentTopics.add(lane.topic()));
  }

  Stream<Step.Lane> lanes() {
    return lanesByThread.values().stream().flatMap(Set::stream).distinct();
  }

  /** What a process takes from its own topic is kept apart from what it sent there. */
  String topic(Step.Lane lane) {
    return !lane.isOutput() && sentTopics.contains(lane.topic())
        ? lane.topic() + " (taken)"
        : lane.topic();
  }

  Wiring wiring(String name) {
    List<Graph.Node> nodes = new ArrayList<>();
    Map<String, Declaration> declarations = new LinkedHashMap<>();
    Map<String, Integer> levels = new LinkedHashMap<>();
    lanesByThread.forEach(
        (thread, lanes) -> {
          List<Step.Lane> inputs = lanes.stream().filter(lane -> !lane.isOutput()).toList();
          List<Step.Lane> outputs = lanes.stream().filter(Step.Lane::isOutput).toList();
          String id = Step.threadName(thread);
          nodes.add(
              new Graph.Node(
                  id,
                  "thread",
                  inputs.stream().map(lane -> new Graph.Input(port(lane), topic(lane))).toList(),
                  outputs.stream()
                      .map(lane -> new Graph.Output(port(lane), type(lane), topic(lane)))
                      .toList(),
                  Map.of()));
          declarations.put(
              id,
              new Declaration(
                  inputs.stream()
                      .map(
                          lane ->
                              new Declaration.Input(port(lane), type(lane), "", 1, false, 0, true))
                      .toList(),
                  outputs.stream()
                      .map(lane -> new Declaration.Output(port(lane), type(lane), ""))
                      .toList(),
                  new Declaration.Trigger(
                      Declaration.Policy.EXTERNAL, Long.MAX_VALUE, List.of(), 0)));
          levels.put(id, 0);
        });
    return new Wiring(new Graph(name, "", nodes), declarations, levels);
  }

  static String port(Step.Lane lane) {
    return lane.entity().name();
  }

  private static String type(Step.Lane lane) {
    return lane.schema() == null ? "" : lane.schema().name();
  }
}

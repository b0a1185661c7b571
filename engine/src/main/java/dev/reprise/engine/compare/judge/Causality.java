package dev.reprise.engine.compare.judge;

import dev.reprise.engine.workspace.graph.Graph;
import dev.reprise.engine.workspace.graph.Wiring;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Tracks when each node first received an input that differs from the baseline's. */
final class Causality {

  private final Map<String, Map<String, Long>> receivedStepsByNode = new HashMap<>();
  private final Map<String, Long> mistimedStepsByTopic = new HashMap<>();

  /** The node was served a frame that differs, within tolerance or not. */
  void received(String node, String topic, long step) {
    receivedStepsByNode.computeIfAbsent(node, _ -> new HashMap<>()).merge(topic, step, Math::min);
  }

  /** Notes that only one run has a frame at this step, which affects every reader of the topic. */
  void mistimed(String topic, long step) {
    mistimedStepsByTopic.merge(topic, step, Math::min);
  }

  /** For each of the node's input topics that diverged, the step at which that reached the node. */
  SortedMap<String, Long> divergedInputs(@Nullable String node, @Nullable Wiring wiring) {
    SortedMap<String, Long> steps = new TreeMap<>();
    if (node == null || wiring == null) {
      return steps;
    }
    steps.putAll(receivedStepsByNode.getOrDefault(node, Map.of()));
    for (Graph.Input input : wiring.graph().node(node).map(Graph.Node::inputs).orElse(List.of())) {
      Long step = mistimedStepsByTopic.get(input.topic());
      if (step != null) {
        steps.merge(
            input.topic(),
            arrivesInSameStep(wiring, input.topic(), node) ? step : step + 1,
            Math::min);
      }
    }
    return steps;
  }

  private static boolean arrivesInSameStep(Wiring wiring, String topic, String reader) {
    return wiring.graph().producers().getOrDefault(topic, List.of()).stream()
        .allMatch(producer -> wiring.level(producer) < wiring.level(reader));
  }
}

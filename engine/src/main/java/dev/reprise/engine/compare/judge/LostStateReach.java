package dev.reprise.engine.compare.judge;

import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.compare.measure.LostState;
import dev.reprise.engine.compare.measure.Measured;
import dev.reprise.engine.compare.verdict.Divergence;
import dev.reprise.engine.compare.verdict.ScheduleDivergence;
import dev.reprise.engine.compare.verdict.TopicResult;
import dev.reprise.engine.compare.verdict.Unjudged;
import dev.reprise.engine.compare.verdict.Violation;
import dev.reprise.engine.workspace.graph.Declaration;
import dev.reprise.engine.workspace.graph.Graph;
import dev.reprise.engine.workspace.graph.Wiring;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Tells the differences that lost state can explain from those that it cannot. It explains whatever
 * a node that started afresh publishes, and whatever another node does once it has received such a
 * difference. It does not explain when a node fires on equal inputs.
 */
final class LostStateReach {
  private final LostState lost;

  private final Map<String, List<String>> producers;

  /** By node, the step from which lost state may have changed what it gets or when it may fire. */
  private final Map<String, Long> reachedSteps = new HashMap<>();

  /** The nodes that started afresh and published something else. */
  private final Set<String> origins = new TreeSet<>();

  LostStateReach(Measured measured, Causality causality) {
    lost = measured.lostState();
    Wiring wiring = measured.wiring();
    producers = wiring == null ? Map.of() : wiring.graph().producers();
    if (wiring == null || lost.nodes().isEmpty()) {
      return;
    }
    Map<String, Long> before;
    do {
      before = Map.copyOf(reachedSteps);
      for (Graph.Node node : wiring.graph().nodes()) {
        spreadTo(node, wiring, causality);
      }
    } while (!before.equals(reachedSteps));
  }

  /** The first difference that lost state does not explain. */
  @Nullable ScheduleDivergence judgedSchedule(@Nullable ScheduleDivergence first) {
    return lost.nodes().isEmpty()
        ? first
        : lost.schedules().stream().filter(each -> !explains(each)).findFirst().orElse(null);
  }

  Unjudged unjudged(List<TopicResult> results, List<NodeFailure> failures) {
    List<String> topics = results.stream().filter(this::explains).map(TopicResult::topic).toList();
    topics.forEach(topic -> addOrigins(writers(topic)));
    List<String> failed =
        failures.stream().filter(this::explains).map(NodeFailure::nodeId).toList();
    addOrigins(failed);
    return new Unjudged(
        List.copyOf(origins),
        topics,
        lost.schedules().stream().anyMatch(this::explains) && judgedSchedule(null) == null,
        !failed.isEmpty());
  }

  private void spreadTo(Graph.Node node, Wiring known, Causality causality) {
    causality
        .divergedInputs(node.id(), known)
        .forEach(
            (topic, step) -> {
              if (writers(topic).stream().anyMatch(writer -> isSuspect(writer, step))) {
                reachedSteps.merge(node.id(), step, Math::min);
                addOrigins(writers(topic));
              }
            });
    Long step = reachedSteps.get(node.id());
    for (Declaration.Input input : known.declaration(node.id()).inputs()) {
      if (step != null && input.block()) {
        writers(node.input(input.name()).topic())
            .forEach(madeToWait -> reachedSteps.merge(madeToWait, step, Math::min));
      }
    }
  }

  private boolean explains(TopicResult topic) {
    Divergence first = topic.first();
    return first != null
        && topic.violations().stream().noneMatch(Violation.ExtraTopic.class::isInstance)
        && writers(topic.topic()).stream()
            .anyMatch(writer -> isSuspect(writer, first.frame().step()));
  }

  private boolean explains(ScheduleDivergence schedule) {
    return schedule.nodeIds().stream().anyMatch(node -> isReached(node, schedule.step()));
  }

  /** A node that also failed when it was recorded has reproduced its failure. */
  private boolean explains(NodeFailure failure) {
    return failure.step() != NodeFailure.NO_STEP
        && !failure.nodeId().equals(lost.failedWhenRecorded())
        && isSuspect(failure.nodeId(), failure.step());
  }

  private boolean isSuspect(String node, long step) {
    return lost.nodes().contains(node) || isReached(node, step);
  }

  private boolean isReached(String node, long step) {
    return reachedSteps.getOrDefault(node, Long.MAX_VALUE) <= step;
  }

  private void addOrigins(List<String> nodes) {
    nodes.stream().filter(lost.nodes()::contains).forEach(origins::add);
  }

  private List<String> writers(String topic) {
    return producers.getOrDefault(topic, List.of());
  }
}

package dev.reprise.engine.runtime.scheduler;

import dev.reprise.mcap.container.Frame;
import java.util.List;
import java.util.Map;

/**
 * All that enters a graph from outside in one step.
 *
 * @param inputs frames of outside topics, in the order of their arrival
 * @param signalled the ids of the nodes whose external source signalled
 * @param copied by node id: the trace records and frames of nodes that are not executed
 */
public record Step(
    long clockNs, List<Frame> inputs, List<String> signalled, Map<String, List<Frame>> copied) {
  public static Step at(long clockNs) {
    return new Step(clockNs, List.of(), List.of(), Map.of());
  }
}

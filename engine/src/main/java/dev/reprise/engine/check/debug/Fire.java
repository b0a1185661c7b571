package dev.reprise.engine.check.debug;

import dev.reprise.engine.recording.index.NodeFires;

/**
 * One fire, named so that another run of the same recording can find it. Counts start at 0.
 *
 * @param nthInStep which of the node's fires in that step. In a delivery log, where a node is a
 *     thread, which of the step's callbacks
 * @param timeNs the clock of that step
 * @param nthAtTime which of the node's fires from that time on
 */
public record Fire(String nodeId, long step, int nthInStep, long timeNs, int nthAtTime) {
  public static Fire of(String nodeId, NodeFires fires, int index) {
    long step = fires.step(index);
    long timeNs = fires.timeNs(index);
    return new Fire(
        nodeId,
        step,
        index - fires.firstFromStep(step),
        timeNs,
        index - fires.firstAtOrAfter(timeNs));
  }

  /** For a graph or a delivery log, in which the time plays no part. */
  static Fire inStep(String nodeId, long step, int nth) {
    return new Fire(nodeId, step, nth, 0, 0);
  }

  public String describe() {
    return "'%s' at step %s%s"
        .formatted(
            nodeId, step, nthInStep == 0 ? "" : " (fire " + (nthInStep + 1) + " of that step)");
  }
}

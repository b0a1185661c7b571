package dev.reprise.engine.base.debug;

import java.io.Serializable;

/** Where a replay stops and waits for a debugger. Every count starts at 0. */
public sealed interface Breakpoint extends Serializable {
  /**
   * In a graph.
   *
   * @param nth which of the node's fires in that step
   * @param port 0 for any free one
   */
  record InStep(String nodeId, long step, int nth, int port) implements Breakpoint {}

  /**
   * In a ROS 2 launch, whose steps are numbered only after it has run.
   *
   * @param nth which of the node's fires from that time on
   */
  record AtTime(String nodeId, long timeNs, int nth) implements Breakpoint {}

  /**
   * In a ROS 2 process.
   *
   * @param index among the events of its delivery log
   */
  record AtEvent(long index) implements Breakpoint {}
}

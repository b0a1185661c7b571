package dev.reprise.engine.recording.delivery;

import java.util.OptionalLong;
import java.util.Set;

/**
 * What is known of a log's threads.
 *
 * @param waiting those whose steps begin where they wake. Each output of any other has a step of
 *     its own
 * @param overlaps how many callbacks began while another thread was busy
 * @param firstOverlap the earliest step that ran beside another
 */
public record Threads(
    Scheduling scheduling, Set<Integer> waiting, long overlaps, OptionalLong firstOverlap) {
  public static final Threads UNKNOWN =
      new Threads(Scheduling.UNRECORDED, Set.of(), 0, OptionalLong.empty());

  public enum Scheduling {
    /** They ran one at a time, on a virtual clock. */
    EXACT,
    /** They ran freely, and the log has their sleeps and clock reads. */
    LIVE,
    /** The log has only what they did through ROS, as in format 1. */
    UNRECORDED
  }
}

package dev.reprise.engine.recording.delivery;

import java.util.OptionalLong;
import java.util.Set;

/**
 * What is known of a log's threads.
 *
 * @param waiting those whose windows begin where they wake. Each output of any other has a window
 *     of its own
 * @param overlaps how many callbacks began while another thread was busy
 * @param firstOverlap the earliest window that ran beside another
 */
public record Threads(Set<Integer> waiting, long overlaps, OptionalLong firstOverlap) {
  static final Threads UNKNOWN = new Threads(Set.of(), 0, OptionalLong.empty());
}

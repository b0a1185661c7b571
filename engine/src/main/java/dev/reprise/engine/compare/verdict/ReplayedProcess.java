package dev.reprise.engine.compare.verdict;

import java.util.OptionalLong;

/**
 * What is known of a ROS 2 process that was replayed from its delivery log. In such a verdict a
 * node failure's reason, and a schedule divergence's, is a whole sentence.
 *
 * @param deliveries the recorded messages and timer firings, without logging and parameter events
 * @param incomplete why the log is not whole, or empty
 * @param stampedFrames those that matched only once their wall-clock stamps were left out
 * @param firstOverlap the window from which threads that ran at once may explain a difference
 */
public record ReplayedProcess(
    String name,
    long deliveries,
    String incomplete,
    boolean stuck,
    long stampedFrames,
    OptionalLong firstOverlap) {}

package dev.reprise.engine.base;

/**
 * A call into a node that has lasted a second or more, and still goes on.
 *
 * @param step or {@link NodeFailure#NO_STEP}
 * @param limitNs when it will count as hung
 */
public record Stall(String nodeId, long step, long seconds, long limitNs) {}

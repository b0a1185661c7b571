package dev.reprise.engine.compare.verdict;

import org.jspecify.annotations.Nullable;

/**
 * Names one frame of one run.
 *
 * @param index its place in its topic, from 0, in log-time order
 * @param step {@link #NO_STEP} where the run has no trace
 * @param node the node that wrote it, where that is known
 */
public record FrameRef(long index, long step, long timeNs, int lengthBytes, @Nullable String node) {
  public static final long NO_STEP = -1;
}

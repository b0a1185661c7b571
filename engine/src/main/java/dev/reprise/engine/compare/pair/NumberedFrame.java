package dev.reprise.engine.compare.pair;

import dev.reprise.engine.compare.verdict.FrameRef;
import dev.reprise.mcap.container.Frame;

/**
 * A frame with its place in its run.
 *
 * @param keyNs the time by which it is paired, on a clock that both runs share
 */
public record NumberedFrame(Frame frame, FrameRef ref, long keyNs) {}

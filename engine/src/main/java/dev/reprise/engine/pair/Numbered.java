package dev.reprise.engine.pair;

import dev.reprise.engine.verdict.FrameRef;
import dev.reprise.mcap.recording.Frame;

/** A frame with its place in its run. */
public record Numbered(Frame frame, FrameRef ref) {}

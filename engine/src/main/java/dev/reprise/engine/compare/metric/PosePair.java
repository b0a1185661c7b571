package dev.reprise.engine.compare.metric;

import dev.reprise.engine.meaning.Pose;

/** One pose of each run, from two paired frames. */
public record PosePair(Pose baseline, Pose candidate) {}

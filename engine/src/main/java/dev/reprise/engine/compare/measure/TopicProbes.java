package dev.reprise.engine.compare.measure;

import dev.reprise.engine.compare.metric.Metric;
import java.util.Set;
import java.util.function.Function;

/**
 * The metrics to compute for one topic.
 *
 * @param wanted by field
 * @param inEqualFrames whether some of them need the values of frames whose bytes are equal
 */
public record TopicProbes(Function<String, Set<Metric>> wanted, boolean inEqualFrames) {}

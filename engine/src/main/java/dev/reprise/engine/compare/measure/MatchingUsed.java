package dev.reprise.engine.compare.measure;

import dev.reprise.engine.compare.match.Matching;
import dev.reprise.engine.compare.verdict.FramePartners;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a topic's matching made a difference to.
 *
 * @param reorderedFrames for each array, the pairs of frames in which its elements did not pair by
 *     index
 * @param crossing null unless frames of different streams came in another order
 */
public record MatchingUsed(
    Matching matching, Map<String, Long> reorderedFrames, @Nullable FramePartners crossing) {}

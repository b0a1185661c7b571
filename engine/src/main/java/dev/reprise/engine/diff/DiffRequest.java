package dev.reprise.engine.diff;

import dev.reprise.engine.judge.Standard;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Two recordings, and how to line them up.
 *
 * @param topics names or globs; empty for all. Renamed topics go by their name in the baseline
 * @param renames from a topic's name in the baseline to its name in the candidate
 * @param offsetNs added to the candidate's times
 * @param alignOn the topic whose first message counts as each run's start
 * @param arrayKeys for arrays of messages that match by a key field: the key's path within an
 *     element
 */
public record DiffRequest(
    Path baseline,
    Path candidate,
    List<String> topics,
    List<String> excluded,
    Map<String, String> renames,
    PairBy pairBy,
    long windowNs,
    long offsetNs,
    @Nullable String alignOn,
    boolean overlapOnly,
    Map<String, String> arrayKeys,
    Standard standard) {
  public static final long DEFAULT_WINDOW_NS = TimeUnit.MILLISECONDS.toNanos(100);

  public enum PairBy {
    POSITION,
    TIME,
    STAMP
  }

  /** Every topic, by position. */
  public static DiffRequest plain(Path baseline, Path candidate) {
    return new DiffRequest(
        baseline,
        candidate,
        List.of(),
        List.of(),
        Map.of(),
        PairBy.POSITION,
        DEFAULT_WINDOW_NS,
        0,
        null,
        false,
        Map.of(),
        new Standard(false, 0));
  }
}

package dev.reprise.engine.candidate.recording;

import dev.reprise.engine.base.text.Seconds;
import dev.reprise.engine.compare.judge.Strictness;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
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
    Strictness strictness) {
  public static final long DEFAULT_WINDOW_NS = TimeUnit.MILLISECONDS.toNanos(100);

  public enum PairBy {
    POSITION,
    TIME,
    STAMP
  }

  /** The same, with absolute paths. */
  public DiffRequest absolute() {
    return new DiffRequest(
        baseline.toAbsolutePath(),
        candidate.toAbsolutePath(),
        topics,
        excluded,
        renames,
        pairBy,
        windowNs,
        offsetNs,
        alignOn,
        overlapOnly,
        arrayKeys,
        strictness);
  }

  /** The same, without some more topics. */
  public DiffRequest excluding(Collection<String> more) {
    return new DiffRequest(
        baseline,
        candidate,
        topics,
        Stream.concat(excluded.stream(), more.stream()).toList(),
        renames,
        pairBy,
        windowNs,
        offsetNs,
        alignOn,
        overlapOnly,
        arrayKeys,
        strictness);
  }

  /** The arguments of {@code bag diff}, after the two files, that make this request. */
  public List<String> flags() {
    List<String> flags = new ArrayList<>();
    BiConsumer<String, String> add = (flag, value) -> flags.addAll(List.of(flag, value));
    topics.forEach(topic -> add.accept("--topics", topic));
    excluded.forEach(topic -> add.accept("--exclude", topic));
    renames.forEach((from, to) -> add.accept("--map", from + "=" + to));
    if (pairBy != PairBy.POSITION || offsetNs != 0 || alignOn != null) {
      add.accept("--pair-by", pairBy.name().toLowerCase(Locale.ROOT));
    }
    if (windowNs != DEFAULT_WINDOW_NS) {
      add.accept("--window", Seconds.text(windowNs));
    }
    if (offsetNs != 0) {
      flags.add("--offset=" + Seconds.text(offsetNs));
    }
    if (alignOn != null) {
      add.accept("--align-on", alignOn);
    }
    if (overlapOnly) {
      flags.add("--overlap-only");
    }
    if (strictness.unpairedShare() > 0) {
      add.accept(
          "--allow-unpaired",
          BigDecimal.valueOf(strictness.unpairedShare()).movePointRight(2).toPlainString() + "%");
    }
    arrayKeys.forEach((array, key) -> add.accept("--match-by", array + "=" + key));
    if (strictness.strictBytes()) {
      flags.add("--strict-bytes");
    }
    return flags;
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
        new Strictness(false, 0));
  }
}

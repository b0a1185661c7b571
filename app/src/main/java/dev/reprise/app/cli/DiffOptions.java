package dev.reprise.app.cli;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.compare.judge.Strictness;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How two recordings are lined up, for {@code bag diff} and for the window. */
final class DiffOptions {
  @Option(
      names = "--topics",
      split = ",",
      paramLabel = "TOPIC",
      description = "Compare only these; * matches within a name and ** across names.")
  List<String> topics = new ArrayList<>();

  @Option(names = "--exclude", split = ",", paramLabel = "TOPIC", description = "Leave these out.")
  List<String> excluded = new ArrayList<>();

  @Option(
      names = "--map",
      paramLabel = "OLD=NEW",
      description =
          "Compare the baseline's topic OLD with the candidate's NEW. /old/=/new/ maps a"
              + " namespace.")
  Map<String, String> renames = new LinkedHashMap<>();

  @Option(
      names = "--pair-by",
      paramLabel = "position|time|stamp",
      description =
          "Pair the nth frames, or the nearest by time since each run's start or by header stamp."
              + " Default: position; time with --offset, --align-on or --window.")
  DiffRequest.@Nullable PairBy pairBy;

  @Option(
      names = "--window",
      paramLabel = "S",
      converter = SecondsConverter.class,
      description = "How far apart paired frames may be. Default: 0.1.")
  @Nullable Long windowNs;

  @Option(
      names = "--offset",
      paramLabel = "S",
      converter = SecondsConverter.Signed.class,
      description = "Add S seconds to the candidate's times.")
  @Nullable Long offsetNs;

  @Option(
      names = "--align-on",
      paramLabel = "TOPIC",
      description = "Count each run's time from its first message on TOPIC.")
  @Nullable String alignOn;

  @Option(names = "--overlap-only", description = "Leave out the time that only one run covers.")
  boolean overlapOnly;

  @Option(
      names = "--allow-unpaired",
      paramLabel = "SHARE",
      converter = ShareConverter.class,
      description = "Let this share of each topic's frames go without a partner: 5%% or 0.05.")
  double unpairedShare;

  @Option(
      names = "--match-by",
      paramLabel = "ARRAY=KEY",
      description = "Match the elements of an array of messages by a key field: objects=id.")
  Map<String, String> arrayKeys = new LinkedHashMap<>();

  @Option(
      names = "--strict-bytes",
      description = "Fail frames whose values are equal and whose encoding is not.")
  boolean strictBytes;

  DiffRequest request(Path baseline, Path candidate) {
    boolean shifted = offsetNs != null || alignOn != null;
    if (pairBy == DiffRequest.PairBy.POSITION && (windowNs != null || (shifted && !overlapOnly))) {
      throw RepriseException.refused(
          "--window, --offset and --align-on have no effect on pairing by position. Use --pair-by"
              + " time or stamp");
    }
    DiffRequest.PairBy usual =
        shifted || windowNs != null ? DiffRequest.PairBy.TIME : DiffRequest.PairBy.POSITION;
    return new DiffRequest(
        baseline,
        candidate,
        topics,
        excluded,
        renames,
        Objects.requireNonNullElse(pairBy, usual),
        Objects.requireNonNullElse(windowNs, DiffRequest.DEFAULT_WINDOW_NS),
        Objects.requireNonNullElse(offsetNs, 0L),
        alignOn,
        overlapOnly,
        arrayKeys,
        new Strictness(strictBytes, unpairedShare));
  }

  boolean anyGiven() {
    Path any = Path.of("");
    return pairBy != null || !request(any, any).equals(DiffRequest.plain(any, any));
  }
}

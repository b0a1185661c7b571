package dev.reprise.engine.compare;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.pair.Side;
import dev.reprise.engine.trace.TraceNames;
import dev.reprise.engine.trace.TraceRecord;
import dev.reprise.engine.verdict.ReadLog;
import dev.reprise.engine.verdict.ScheduleDivergence;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares the scheduler traces of two runs, rank by rank. */
public final class TraceComparison {
  private final Map<Side, TraceNames> names;
  private final SortedMap<Integer, Rank> ranks = new TreeMap<>();

  private record Rank(ScheduleComparison schedule, ReadComparison reads) {}

  public TraceComparison(TraceNames baseline, TraceNames candidate) {
    names = Map.of(Side.BASELINE, baseline, Side.CANDIDATE, candidate);
  }

  /** Memory stays bounded as long as neither side gets far ahead in steps. */
  public void add(Side side, TraceRecord record) {
    TraceNames known = requireNonNull(names.get(side));
    Rank rank =
        ranks.computeIfAbsent(
            record.rank(), _ -> new Rank(new ScheduleComparison(), new ReadComparison()));
    switch (record) {
      case TraceRecord.Boundary boundary -> {
        rank.schedule().beginStep(side, boundary.step());
        rank.reads().beginStep(side, boundary.step());
      }
      case TraceRecord.Fire fire ->
          rank.schedule()
              .fire(
                  side,
                  new ScheduleDivergence.Fire(
                      fire.step(),
                      fire.level(),
                      known.node(fire.rank(), fire.node()),
                      fire.timeNs(),
                      known.ranks().size() > 1 ? Integer.valueOf(fire.rank()) : null));
      case TraceRecord.Read read ->
          rank.reads().read(side, known.node(read.rank(), read.node()), known.input(read), read);
      case TraceRecord.Other _ -> {}
    }
  }

  /**
   * The earliest over all ranks. Call it once.
   *
   * @param cutStep the step in which the candidate was cut short, else the greatest long
   */
  public @Nullable ScheduleDivergence schedule(long cutStep) {
    return ranks.values().stream()
        .flatMap(rank -> Stream.ofNullable(rank.schedule().result(cutStep)))
        .min(Comparator.comparingLong(ScheduleDivergence::step))
        .orElse(null);
  }

  /**
   * @param whole whether all of the baseline's steps were compared
   */
  public ReadLog readLog(long cutStep, boolean whole) {
    List<ReadLog> logs =
        ranks.values().stream().map(rank -> rank.reads().result(cutStep, whole)).toList();
    ReadLog.Status status =
        Stream.of(ReadLog.Status.DIVERGED, ReadLog.Status.VERIFIED_CLEAN, ReadLog.Status.INERT)
            .filter(gravest -> logs.stream().anyMatch(log -> log.status() == gravest))
            .findFirst()
            .orElse(ReadLog.Status.NOT_EXERCISED);
    return new ReadLog(
        status,
        logs.stream().mapToInt(ReadLog::edgesCompared).sum(),
        logs.stream().mapToLong(ReadLog::divergingSteps).sum(),
        logs.stream().flatMap(log -> log.diverged().stream()).toList());
  }
}

package dev.reprise.engine.compare;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.verdict.ReadLog;
import dev.reprise.engine.compare.verdict.ScheduleDivergence;
import dev.reprise.engine.recording.trace.MissedFire;
import dev.reprise.engine.recording.trace.TraceNames;
import dev.reprise.engine.recording.trace.TraceRecord;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares the scheduler traces of two runs, rank by rank. */
public final class TraceComparison {
  private final TraceNames baseline;
  private final TraceNames candidate;
  private final SortedMap<Integer, Rank> ranks = new TreeMap<>();

  private final Map<String, ScheduleComparison> schedulesByNode = new TreeMap<>();
  private boolean alsoByNode;
  private @Nullable Rank latest;

  private record Rank(int number, ScheduleComparison schedule, ReadComparison reads) {}

  public TraceComparison(TraceNames baseline, TraceNames candidate) {
    this.baseline = baseline;
    this.candidate = candidate;
  }

  /**
   * Also compares each node's fires by themselves, for {@link #schedules}. For runs of one rank.
   */
  public TraceComparison alsoByNode() {
    alsoByNode = true;
    return this;
  }

  /** Memory stays bounded as long as neither side gets far ahead in steps. */
  public void add(Side side, TraceRecord record) {
    Rank rank = rank(record.rank());
    // A pattern switch would cost more than all else that is done for a record.
    if (record instanceof TraceRecord.Fire fire) {
      TraceNames names = side == Side.BASELINE ? baseline : candidate;
      ScheduleDivergence.Fire named =
          new ScheduleDivergence.Fire(
              fire.step(),
              fire.level(),
              names.node(fire.rank(), fire.node()),
              fire.timeNs(),
              names.ranks().size() > 1 ? Integer.valueOf(fire.rank()) : null);
      rank.schedule().fire(side, named);
      if (alsoByNode) {
        schedulesByNode
            .computeIfAbsent(named.nodeId(), _ -> new ScheduleComparison())
            .fire(side, named);
      }
    } else if (record instanceof TraceRecord.Read read) {
      rank.reads().read(side, read);
    } else if (record instanceof TraceRecord.Boundary boundary) {
      rank.schedule().beginStep(side, boundary.step());
      rank.reads().beginStep(side, boundary.step());
      if (alsoByNode) {
        schedulesByNode.values().forEach(node -> node.beginStep(side, boundary.step()));
      }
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
   * Every difference that was found, earliest first: {@link #schedule}, each node's if they were
   * compared, and the missed fires. Call it once, in place of that method.
   */
  public List<ScheduleDivergence> schedules(long cutStep, List<MissedFire> missed) {
    Stream<ScheduleDivergence> byNode =
        schedulesByNode.values().stream().flatMap(node -> Stream.ofNullable(node.result(cutStep)));
    return Stream.of(
            Stream.ofNullable(schedule(cutStep)),
            byNode,
            missed.stream().map(ScheduleDivergence::of))
        .flatMap(Function.identity())
        .sorted(Comparator.comparingLong(ScheduleDivergence::step))
        .toList();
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

  private Rank rank(int number) {
    if (latest == null || latest.number() != number) {
      latest =
          ranks.computeIfAbsent(
              number,
              _ ->
                  new Rank(
                      number, new ScheduleComparison(), new ReadComparison(baseline, candidate)));
    }
    return latest;
  }
}

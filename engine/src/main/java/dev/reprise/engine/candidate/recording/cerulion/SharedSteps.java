package dev.reprise.engine.candidate.recording.cerulion;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.recording.index.FrameIndex;
import dev.reprise.engine.recording.index.Steps;
import dev.reprise.engine.recording.trace.TraceRecord;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The steps that two Cerulion recordings both hold. Each run's clock has an origin of its own, and
 * each was stopped or captured at a moment of its own.
 */
public record SharedSteps(SortedMap<Integer, Range> byRank) {
  /**
   * @param shiftNs puts the candidate's times on the baseline's clock
   * @param whole whether neither recording has any other step
   */
  public record Range(long firstStep, long lastStep, long shiftNs, boolean whole) {
    boolean holds(long step) {
      return step >= firstStep && step <= lastStep;
    }
  }

  /** Empty unless on every rank they share steps, and their clocks advance alike through them. */
  public static Optional<SharedSteps> of(FrameIndex baseline, FrameIndex candidate) {
    Map<Integer, LongSummaryStatistics> others = candidate.outline().stepsByRank();
    if (others.isEmpty() || !others.keySet().equals(baseline.outline().stepsByRank().keySet())) {
      return Optional.empty();
    }
    SortedMap<Integer, Range> ranges = new TreeMap<>();
    baseline
        .outline()
        .stepsByRank()
        .forEach(
            (rank, one) ->
                range(
                        one,
                        requireNonNull(others.get(rank)),
                        baseline.steps(rank),
                        candidate.steps(rank))
                    .ifPresent(range -> ranges.put(rank, range)));
    return ranges.size() == others.size() ? Optional.of(new SharedSteps(ranges)) : Optional.empty();
  }

  public boolean areIdentical() {
    return byRank.values().stream().allMatch(range -> range.whole() && range.shiftNs() == 0);
  }

  /** Under lockstep the ranks' steps are the same steps. */
  public long count(boolean freeRun) {
    LongSummaryStatistics counts =
        byRank.values().stream()
            .mapToLong(range -> range.lastStep() - range.firstStep() + 1)
            .summaryStatistics();
    return freeRun ? counts.getSum() : counts.getMax();
  }

  /** The record on the baseline's clock, or null if it lies outside these steps. */
  public @Nullable TraceRecord place(Side side, TraceRecord record) {
    Range range = byRank.get(record.rank());
    if (range == null || !range.holds(record.step())) {
      return null;
    }
    return side == Side.CANDIDATE && record instanceof TraceRecord.Fire fire
        ? new TraceRecord.Fire(
            fire.step(),
            fire.timeNs() + range.shiftNs(),
            fire.durationNs(),
            fire.node(),
            fire.level(),
            fire.rank(),
            fire.discarded())
        : record;
  }

  public List<String> notes() {
    List<String> notes = new ArrayList<>();
    if (!byRank.values().stream().allMatch(Range::whole)) {
      List<String> spans =
          byRank.values().stream()
              .map(range -> range.firstStep() + " to " + range.lastStep())
              .toList();
      notes.add(
          "the scheduler traces were compared only in the steps that both hold: "
              + (Set.copyOf(spans).size() == 1
                  ? spans.getFirst()
                  : String.join(", ", spans) + ", by rank"));
    }
    if (byRank.values().stream().anyMatch(range -> range.shiftNs() != 0)) {
      notes.add("the step clocks have different origins; fires were compared on the baseline's");
    }
    return notes;
  }

  private static Optional<Range> range(
      LongSummaryStatistics one, LongSummaryStatistics other, Steps baseline, Steps candidate) {
    long first = Math.max(one.getMin(), other.getMin());
    long last = Math.min(one.getMax(), other.getMax());
    LongSummaryStatistics shiftsNs = new LongSummaryStatistics();
    for (int index = 0; index < baseline.size(); index++) {
      long clockNs = baseline.timeNs(index);
      if (baseline.step(index) >= first && baseline.step(index) <= last) {
        candidate
            .clockNs(baseline.step(index))
            .ifPresent(otherNs -> shiftsNs.accept(clockNs - otherNs));
      }
    }
    return shiftsNs.getCount() > 0 && shiftsNs.getMin() == shiftsNs.getMax()
        ? Optional.of(
            new Range(
                first,
                last,
                shiftsNs.getMin(),
                one.getMin() == other.getMin() && one.getMax() == other.getMax()))
        : Optional.empty();
  }
}

package dev.reprise.engine.candidate.recording;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.candidate.recording.cerulion.PlainReads;
import dev.reprise.engine.candidate.recording.cerulion.SharedSteps;
import dev.reprise.engine.compare.TraceComparison;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.verdict.ReadLog;
import dev.reprise.engine.compare.verdict.ScheduleDivergence;
import dev.reprise.engine.recording.index.FrameIndex;
import dev.reprise.engine.recording.trace.RecorderStamp;
import dev.reprise.engine.recording.trace.ReplayGrade;
import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.engine.recording.trace.TraceNames;
import dev.reprise.engine.recording.trace.TraceOutline;
import dev.reprise.engine.recording.trace.TraceRecord;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.FrameOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What the scheduler traces of two recordings say. They are read apart from the frames, because a
 * Cerulion trace is in order only as it lies in the file.
 *
 * @param steps 0 where they were not compared
 * @param notes all of them that was left out
 */
record TraceDiff(
    long steps, @Nullable ScheduleDivergence schedule, ReadLog readLog, List<String> notes) {
  static final TraceDiff NONE = new TraceDiff(0, null, ReadLog.NOT_EXERCISED, List.of());

  private static final String OTHER_CLOCKS = "the recordings have different step clocks";

  /** Beyond this lead in steps the clocks cannot be the same, and nothing more need be held. */
  private static final int LONGEST_LEAD = 100_000;

  /**
   * @param stepByStep whether the runs are meant to agree step by step, even if their clocks have
   *     other origins or one went on for longer
   */
  static TraceDiff of(Source baseline, Source candidate, boolean stepByStep, RunControl control) {
    boolean inBaseline = ReplayGrade.hasTrace(baseline.recording.info());
    boolean inCandidate = ReplayGrade.hasTrace(candidate.recording.info());
    if (!inBaseline && !inCandidate) {
      return NONE;
    }
    if (!inBaseline || !inCandidate) {
      return skipped("only " + (inBaseline ? baseline : candidate).name() + " has one");
    }
    long newerFormat = Math.max(baseline.traceFormat(), candidate.traceFormat());
    if (newerFormat > RecorderStamp.LATEST_KNOWN_TRACE_FORMAT) {
      return skipped("trace_format " + newerFormat + " is later than any that this Reprise knows");
    }
    FrameIndex one = baseline.index;
    FrameIndex other = candidate.index;
    if (one == null || other == null) {
      return onOneClock(baseline, candidate, control);
    }
    return SharedSteps.of(one, other)
        .filter(shared -> stepByStep || shared.areIdentical())
        .map(shared -> inSharedSteps(baseline, candidate, shared, control))
        .orElseGet(() -> skipped(OTHER_CLOCKS));
  }

  boolean compared() {
    return steps > 0;
  }

  private static TraceDiff onOneClock(Source baseline, Source candidate, RunControl control) {
    TraceComparison comparison =
        new TraceComparison(
            TraceNames.read(baseline.recording), TraceNames.read(candidate.recording));
    try (Reader one =
            new Reader(
                baseline, record -> record, record -> comparison.add(Side.BASELINE, record));
        Reader other =
            new Reader(
                candidate, record -> record, record -> comparison.add(Side.CANDIDATE, record))) {
      readAbreast(one, other, control);
      return one.steps == 0
              || one.steps != other.steps
              || !one.clocksByRank.equals(other.clocksByRank)
          ? skipped(OTHER_CLOCKS)
          : result(comparison, other.steps, List.of());
    }
  }

  private static TraceDiff inSharedSteps(
      Source baseline, Source candidate, SharedSteps shared, RunControl control) {
    FrameIndex recorded = requireNonNull(baseline.index);
    FrameIndex replayed = requireNonNull(candidate.index);
    TraceComparison comparison = new TraceComparison(recorded.names(), replayed.names());
    SortedSet<String> holes = new TreeSet<>();
    for (FrameIndex index : List.of(recorded, replayed)) {
      index.outline().edgesWithHoles().forEach(edge -> holes.add(index.names().describe(edge)));
    }
    PlainReads first =
        new PlainReads(
            baseline.traceFormat(),
            candidate.traceFormat(),
            among(holes, recorded),
            record -> comparison.add(Side.BASELINE, record));
    PlainReads second =
        new PlainReads(
            candidate.traceFormat(),
            baseline.traceFormat(),
            among(holes, replayed),
            record -> comparison.add(Side.CANDIDATE, record));
    try (Reader one = new Reader(baseline, record -> shared.place(Side.BASELINE, record), first);
        Reader other =
            new Reader(candidate, record -> shared.place(Side.CANDIDATE, record), second)) {
      readAbreast(one, other, control);
      if (one.steps != other.steps) {
        return skipped("steps are missing from one of them");
      }
    }
    first.finish();
    second.finish();
    List<String> notes = new ArrayList<>(shared.notes());
    if (!holes.isEmpty()) {
      notes.add(
          "a read log has holes, so these inputs' reads were not compared: "
              + String.join(", ", holes));
    }
    if (Math.min(baseline.traceFormat(), candidate.traceFormat())
        < PlainReads.FIRST_FORMAT_WITH_READS) {
      notes.add("without a read log, a node is taken to have read every frame of its inputs");
    }
    return result(comparison, shared.count(replayed.isFreeRun()), notes);
  }

  private static Predicate<TraceRecord.Read> among(Set<String> edges, FrameIndex index) {
    return read ->
        !edges.isEmpty() && edges.contains(index.names().describe(TraceOutline.Edge.of(read)));
  }

  private static void readAbreast(Reader one, Reader other, RunControl control) {
    while ((!one.ended || !other.ended) && Math.abs(one.steps - other.steps) <= LONGEST_LEAD) {
      control.checkNotCancelled();
      (other.ended || (!one.ended && one.steps <= other.steps) ? one : other).advance();
    }
  }

  private static TraceDiff result(TraceComparison comparison, long steps, List<String> notes) {
    return new TraceDiff(
        steps,
        comparison.schedule(Long.MAX_VALUE),
        comparison.readLog(Long.MAX_VALUE, true),
        notes);
  }

  private static TraceDiff skipped(String reason) {
    return new TraceDiff(
        0,
        null,
        ReadLog.NOT_EXERCISED,
        List.of("the scheduler traces were not compared: " + reason));
  }

  private static final class Reader implements AutoCloseable {
    final Source source;
    final Function<TraceRecord, @Nullable TraceRecord> placing;
    final Consumer<TraceRecord> sink;
    final FrameCursor frames;

    /** A running hash of each rank's boundaries. */
    final Map<Integer, Long> clocksByRank = new HashMap<>();

    long steps;
    boolean ended;

    /**
     * @param placing gives null for a record that is left out
     */
    Reader(
        Source source,
        Function<TraceRecord, @Nullable TraceRecord> placing,
        Consumer<TraceRecord> sink) {
      this.source = source;
      this.placing = placing;
      this.sink = sink;
      frames = source.recording.read(FrameOrder.FILE, Reserved::isTrace);
    }

    void advance() {
      Frame frame = frames.next();
      ended = frame == null;
      TraceRecord record = frame == null ? null : placing.apply(TraceRecord.decode(frame.data()));
      if (record instanceof TraceRecord.Boundary boundary) {
        steps++;
        clocksByRank.merge(
            boundary.rank(),
            boundary.clockNs() * 31 + boundary.step(),
            (hash, next) -> hash * 0x9e3779b97f4a7c15L + next);
      } else if (record instanceof TraceRecord.Other other) {
        throw source.unfit(other.problem());
      }
      if (record != null) {
        sink.accept(record);
      }
    }

    @Override
    public void close() {
      frames.close();
    }
  }
}

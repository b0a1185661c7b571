package dev.reprise.engine.diff;

import dev.reprise.engine.compare.TraceComparison;
import dev.reprise.engine.outcome.RepriseException;
import dev.reprise.engine.pair.Side;
import dev.reprise.engine.run.RunControl;
import dev.reprise.engine.trace.ReplayGrade;
import dev.reprise.engine.trace.Reserved;
import dev.reprise.engine.trace.TraceNames;
import dev.reprise.engine.trace.TraceRecord;
import dev.reprise.engine.verdict.ReadLog;
import dev.reprise.engine.verdict.ScheduleDivergence;
import dev.reprise.mcap.recording.Frame;
import dev.reprise.mcap.recording.FrameCursor;
import dev.reprise.mcap.recording.FrameOrder;
import dev.reprise.mcap.recording.Recording;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the scheduler traces of two recordings say. They are read apart from the frames, because a
 * Cerulion trace is in order only as it lies in the file.
 *
 * @param notCompared why they were not, or empty; also empty where neither recording has a trace
 */
record TraceDiff(
    boolean compared,
    String notCompared,
    long steps,
    @Nullable ScheduleDivergence schedule,
    ReadLog readLog) {
  /** Beyond this lead in steps the clocks cannot be the same, and nothing more need be held. */
  private static final int LONGEST_LEAD = 100_000;

  static TraceDiff of(Recording baseline, Recording candidate, RunControl control) {
    boolean inBaseline = ReplayGrade.hasTrace(baseline.info());
    boolean inCandidate = ReplayGrade.hasTrace(candidate.info());
    if (!inBaseline || !inCandidate) {
      return skipped(
          inBaseline == inCandidate
              ? ""
              : "only " + (inBaseline ? baseline : candidate).path() + " has one");
    }
    TraceComparison comparison =
        new TraceComparison(TraceNames.read(baseline), TraceNames.read(candidate));
    try (Reader one = new Reader(baseline);
        Reader other = new Reader(candidate)) {
      while (!one.ended || !other.ended) {
        control.checkNotCancelled();
        boolean baselineNext = other.ended || (!one.ended && one.steps <= other.steps);
        TraceRecord record = (baselineNext ? one : other).next();
        if (Math.abs(one.steps - other.steps) > LONGEST_LEAD) {
          break;
        }
        if (record != null) {
          comparison.add(baselineNext ? Side.BASELINE : Side.CANDIDATE, record);
        }
      }
      if (one.steps == 0
          || one.steps != other.steps
          || !one.clocksByRank.equals(other.clocksByRank)) {
        return skipped("the recordings have different step clocks");
      }
      return new TraceDiff(
          true,
          "",
          other.steps,
          comparison.schedule(Long.MAX_VALUE),
          comparison.readLog(Long.MAX_VALUE, true));
    }
  }

  private static TraceDiff skipped(String reason) {
    return new TraceDiff(false, reason, 0, null, ReadLog.NOT_EXERCISED);
  }

  private static final class Reader implements AutoCloseable {
    final Recording recording;
    final FrameCursor frames;

    /** A running hash of each rank's boundaries. */
    final Map<Integer, Long> clocksByRank = new HashMap<>();

    long steps;
    boolean ended;

    Reader(Recording recording) {
      this.recording = recording;
      frames = recording.read(FrameOrder.FILE, Reserved::isTrace);
    }

    @Nullable TraceRecord next() {
      Frame frame = frames.next();
      ended = frame == null;
      TraceRecord record = frame == null ? null : TraceRecord.decode(frame.data());
      if (record instanceof TraceRecord.Boundary boundary) {
        steps++;
        clocksByRank.merge(
            boundary.rank(),
            boundary.clockNs() * 31 + boundary.step(),
            (hash, next) -> hash * 0x9e3779b97f4a7c15L + next);
      } else if (record instanceof TraceRecord.Other other) {
        throw RepriseException.refused(recording.path() + " cannot be judged: " + other.problem());
      }
      return record;
    }

    @Override
    public void close() {
      frames.close();
    }
  }
}

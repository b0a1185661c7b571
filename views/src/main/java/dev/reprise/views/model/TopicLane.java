package dev.reprise.views.model;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.verdict.FrameMarks;
import dev.reprise.engine.compare.verdict.TopicResult;
import dev.reprise.engine.recording.index.Events;
import dev.reprise.engine.recording.index.Gaps;
import dev.reprise.engine.recording.index.Steps;
import dev.reprise.engine.recording.index.TopicFrames;
import java.util.BitSet;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A topic's frames and what the verdict says of each. */
public final class TopicLane implements Lane {
  private final String name;
  private final @Nullable TopicFrames baseline;
  private final @Nullable TopicFrames candidate;
  private final Events baselineTimes;
  private final Events candidateTimes;
  private final @Nullable TopicResult result;
  private final MarkCounts baselineGaps;
  private final MarkCounts candidateGaps;
  private final MarkCounts missing;
  private final MarkCounts extra;
  private final MarkCounts tolerated;
  private final MarkCounts leftOutBaseline;
  private final MarkCounts leftOutCandidate;
  private final BitSet failing = new BitSet();
  private final int firstDownstreamIndex;
  private final @Nullable RateChange rateChange;
  private MarkCounts diverged;

  TopicLane(
      String name,
      @Nullable TopicFrames baseline,
      @Nullable TopicFrames candidate,
      long toBaselineClockNs,
      @Nullable TopicResult result,
      Steps steps) {
    this.name = name;
    this.baseline = baseline;
    this.candidate = candidate;
    this.result = result;
    baselineTimes = baseline == null ? Events.none() : baseline;
    candidateTimes = candidate == null ? Events.none() : candidate.shifted(toBaselineClockNs);
    baselineGaps = new MarkCounts(gaps(Side.BASELINE).after());
    candidateGaps = new MarkCounts(gaps(Side.CANDIDATE).after());
    FrameMarks marks =
        result == null ? new FrameMarks(new BitSet(), new BitSet(), new BitSet()) : result.marks();
    diverged = new MarkCounts(marks.diverged());
    missing = new MarkCounts(marks.missing());
    extra = new MarkCounts(marks.extra());
    tolerated = new MarkCounts(marks.tolerated());
    leftOutBaseline = new MarkCounts(marks.leftOutBaseline());
    leftOutCandidate = new MarkCounts(marks.leftOutCandidate());
    failing.or(marks.diverged());
    failing.or(marks.missing());
    // Where frames were paired by time, the missing and extra ones already show the rate.
    boolean unpairedAtEnd =
        marks.missing().nextSetBit(0) == candidateTimes.size()
            || marks.extra().nextSetBit(0) == baselineTimes.size();
    rateChange =
        result != null && !result.passed() && unpairedAtEnd
            ? RateChange.between(baselineTimes, candidateTimes)
            : null;
    OptionalLong downstreamFromNs =
        result == null ? OptionalLong.empty() : steps.clockNs(result.downstreamFromStep());
    firstDownstreamIndex =
        downstreamFromNs.isPresent()
            ? baselineTimes.firstAtOrAfter(downstreamFromNs.getAsLong())
            : Integer.MAX_VALUE;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Events events(Side side) {
    return side == Side.BASELINE ? baselineTimes : candidateTimes;
  }

  @Override
  public @Nullable RateChange rateChange() {
    return rateChange;
  }

  @Override
  public @Nullable Mark markIn(Side side, int from, int to) {
    if (rateChange == null || to <= rateChange.fromIndex() || from >= to) {
      return judgedMarkIn(side, from, to);
    }
    Mark earlier =
        judgedMarkIn(side, Math.min(from, rateChange.fromIndex()), rateChange.fromIndex());
    return earlier != null && earlier.fails() ? earlier : Mark.RETIMED;
  }

  private @Nullable Mark judgedMarkIn(Side side, int from, int to) {
    if (side == Side.CANDIDATE) {
      if (extra.anyIn(from, to)) {
        return Mark.EXTRA;
      }
      return leftOutCandidate.anyIn(from, to) ? Mark.LEFT_OUT : null;
    }
    if (diverged.anyIn(from, Math.min(to, firstDownstreamIndex))) {
      return Mark.CAUSE;
    }
    if (missing.anyIn(from, to)) {
      return Mark.MISSING;
    }
    if (diverged.anyIn(from, to)) {
      return Mark.DOWNSTREAM;
    }
    if (tolerated.anyIn(from, to)) {
      return Mark.TOLERATED;
    }
    return leftOutBaseline.anyIn(from, to) ? Mark.LEFT_OUT : null;
  }

  @Override
  public boolean has(Mark mark) {
    int all = rateChange == null ? Integer.MAX_VALUE : rateChange.fromIndex();
    return switch (mark) {
      case CAUSE -> diverged.anyIn(0, Math.min(all, firstDownstreamIndex));
      case RETIMED -> rateChange != null;
      case DOWNSTREAM -> diverged.anyIn(firstDownstreamIndex, all);
      case MISSING -> missing.anyIn(0, all);
      case EXTRA -> extra.anyIn(0, all);
      case TOLERATED -> tolerated.anyIn(0, all);
      case LEFT_OUT -> leftOutBaseline.anyIn(0, all) || leftOutCandidate.anyIn(0, all);
    };
  }

  public Gaps gaps(Side side) {
    TopicFrames frames = side == Side.BASELINE ? baseline : candidate;
    return frames == null ? Gaps.NONE : frames.gaps();
  }

  /** Whether a gap follows any of the frames {@code [from, to)}, in constant time. */
  public boolean gapIn(Side side, int from, int to) {
    return (side == Side.BASELINE ? baselineGaps : candidateGaps).anyIn(from, to);
  }

  /** In place, so that a run's progress does not make every view load the selection again. */
  void markProvisionally(BitSet differing) {
    diverged = new MarkCounts(differing);
    failing.clear();
    failing.or(differing);
  }

  /** Null for a topic that was not compared. */
  public @Nullable TopicResult result() {
    return result;
  }

  public long locator(Side side, int index) {
    return requireNonNull(side == Side.BASELINE ? baseline : candidate).locator(index);
  }

  /** The frame of the other run that this one was compared with, or -1. */
  public int partner(Side side, int index) {
    if (result == null) {
      return -1;
    }
    boolean fromBaseline = side == Side.BASELINE;
    long partner =
        fromBaseline
            ? result.marks().candidateIndexOf(index)
            : result.marks().baselineIndexOf(index);
    long partners =
        fromBaseline
            ? Math.min(result.candidateFrames(), candidateTimes.size())
            : Math.min(result.baselineFrames(), baselineTimes.size());
    return partner < partners ? (int) partner : -1;
  }

  /** Where the next unbroken stretch of failing baseline frames starts, or -1. */
  int stretchAfter(int index) {
    return failing.nextSetBit(failing.nextClearBit(index));
  }

  int stretchBefore(int index) {
    int last = failing.previousSetBit(index - 1);
    return last < 0 ? -1 : failing.previousClearBit(last) + 1;
  }
}

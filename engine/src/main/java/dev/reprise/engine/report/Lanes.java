package dev.reprise.engine.report;

import dev.reprise.engine.compare.verdict.DiffSubject;
import dev.reprise.engine.compare.verdict.Divergence;
import dev.reprise.engine.compare.verdict.Evidence;
import dev.reprise.engine.compare.verdict.FrameMarks;
import dev.reprise.engine.compare.verdict.FrameRef;
import dev.reprise.engine.compare.verdict.FrameTimes;
import dev.reprise.engine.compare.verdict.ScheduleDivergence;
import dev.reprise.engine.compare.verdict.TopicResult;
import dev.reprise.engine.compare.verdict.Verdict;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * A timeline of fixed size: each topic is a row of slots, and each slot a character for the worst
 * that became of a frame in it.
 */
record Lanes(Verdict verdict, long startNs, long endNs) {
  private static final int SLOTS = 200;

  /** No frame, equal, left out, tolerated, extra, missing, diverged. */
  private static final String MILDEST_FIRST = " =?~+-x";

  static Lanes of(Verdict verdict) {
    long[] timesNs =
        verdict.evidence().topics().values().stream()
            .flatMapToLong(
                topic ->
                    LongStream.concat(
                        ends(topic.baselineTimes(), 0),
                        ends(topic.candidateTimes(), shiftNs(verdict))))
            .toArray();
    return new Lanes(verdict, FrameTimes.startNs(timesNs), Arrays.stream(timesNs).max().orElse(0));
  }

  Compared.Timeline timeline() {
    ScheduleDivergence schedule = verdict.schedule();
    ScheduleDivergence.Fire fire =
        schedule == null
            ? null
            : (schedule.at().baseline() == null
                ? schedule.at().candidate()
                : schedule.at().baseline());
    return new Compared.Timeline(
        startNs, endNs - startNs, fire == null ? null : Double.valueOf(share(fire.timeNs())));
  }

  String lane(TopicResult topic) {
    char[] slots = " ".repeat(SLOTS).toCharArray();
    Evidence.Topic evidence = verdict.evidence().topics().get(topic.topic());
    if (evidence != null) {
      FrameTimes baseline = evidence.baselineTimes();
      FrameMarks marks = topic.marks();
      int frames = Math.toIntExact(Math.min(baseline.frames(), topic.baselineFrames()));
      mark(slots, '=', IntStream.range(0, frames), baseline, 0);
      mark(slots, '?', marks.leftOutBaseline().stream(), baseline, 0);
      mark(slots, '~', marks.tolerated().stream(), baseline, 0);
      mark(slots, '+', marks.extra().stream(), evidence.candidateTimes(), shiftNs(verdict));
      mark(slots, '-', marks.missing().stream(), baseline, 0);
      mark(slots, 'x', marks.diverged().stream(), baseline, 0);
    }
    return new String(slots);
  }

  /** How far along the timeline it lies, from 0 to 1. */
  double share(Divergence divergence) {
    FrameRef baseline = divergence.baseline();
    return share(
        baseline == null ? divergence.frame().timeNs() + shiftNs(verdict) : baseline.timeNs());
  }

  /** Since the timeline's start, to a microsecond. */
  double seconds(long timeNs) {
    return Math.rint((double) (timeNs - startNs) / 1e3) / 1e6;
  }

  private double share(long timeNs) {
    return Math.clamp((double) (timeNs - startNs) / (double) Math.max(1, endNs - startNs), 0, 1);
  }

  private void mark(char[] slots, char mark, IntStream indexes, FrameTimes times, long shiftNs) {
    indexes.forEach(
        index -> {
          int slot = Math.min(SLOTS - 1, (int) (share(times.timeNs(index) + shiftNs) * SLOTS));
          if (MILDEST_FIRST.indexOf(mark) > MILDEST_FIRST.indexOf(slots[slot])) {
            slots[slot] = mark;
          }
        });
  }

  private static LongStream ends(FrameTimes times, long shiftNs) {
    return times.frames() == 0
        ? LongStream.empty()
        : LongStream.concat(Arrays.stream(times.sampledNs()), LongStream.of(times.lastNs()))
            .map(timeNs -> timeNs + shiftNs);
  }

  private static long shiftNs(Verdict verdict) {
    return verdict.subject() instanceof DiffSubject diff ? diff.shiftNs() : 0;
  }
}

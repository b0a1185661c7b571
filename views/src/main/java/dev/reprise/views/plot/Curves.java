package dev.reprise.views.plot;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.verdict.FrameMarks;

/**
 * A number in both runs.
 *
 * @param difference empty where the runs were not compared
 * @param partners for each baseline sample, the candidate's that it was compared with, or -1; empty
 *     as the difference is
 */
record Curves(Series baseline, Series candidate, Series difference, int[] partners) {
  static final int[] NOT_COMPARED = {};

  /**
   * @param angle whether the difference is the shorter way round a circle
   */
  static Curves of(Series baseline, Series candidate, int[] partners, boolean angle) {
    return new Curves(
        baseline, candidate, Series.difference(baseline, candidate, partners, angle), partners);
  }

  /** As the verdict paired the frames. It takes one pass, where asking for each would take many. */
  static int[] partners(FrameMarks marks, int baselineFrames, int candidateFrames) {
    int[] partners = new int[baselineFrames];
    int partner = 0;
    for (int index = 0; index < baselineFrames; index++) {
      partners[index] = -1;
      if (!marks.missing().get(index) && !marks.leftOutBaseline().get(index)) {
        while (marks.extra().get(partner) || marks.leftOutCandidate().get(partner)) {
          partner++;
        }
        long found = marks.crossing() == null ? partner++ : marks.candidateIndexOf(index);
        partners[index] = found < candidateFrames ? (int) found : -1;
      }
    }
    return partners;
  }

  Series of(Side side) {
    return side == Side.BASELINE ? baseline : candidate;
  }

  int partner(int baselineIndex) {
    return baselineIndex >= 0 && baselineIndex < partners.length ? partners[baselineIndex] : -1;
  }
}

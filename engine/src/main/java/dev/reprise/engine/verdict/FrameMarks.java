package dev.reprise.engine.verdict;

import java.util.BitSet;

/**
 * What became of each frame of a topic, by its index. The sets must not be changed.
 *
 * @param diverged recorded frames that have a partner and fail against it
 * @param missing recorded frames without a partner
 * @param extra replayed frames without a partner
 */
public record FrameMarks(BitSet diverged, BitSet missing, BitSet extra) {

  /**
   * The index of a recorded frame's partner, or -1. The nth paired frames of both runs go together.
   */
  public long replayedIndexOf(long recordedIndex) {
    return partner(missing, extra, Math.toIntExact(recordedIndex));
  }

  public long recordedIndexOf(long replayedIndex) {
    return partner(extra, missing, Math.toIntExact(replayedIndex));
  }

  private static long partner(BitSet unpairedHere, BitSet unpairedThere, int index) {
    if (unpairedHere.get(index)) {
      return -1;
    }
    long partner = index - unpairedHere.get(0, index).cardinality();
    for (int skipped = unpairedThere.nextSetBit(0);
        skipped >= 0 && skipped <= partner;
        skipped = unpairedThere.nextSetBit(skipped + 1)) {
      partner++;
    }
    return partner;
  }
}

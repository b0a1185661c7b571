package dev.reprise.engine.compare.verdict;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * What became of each frame of a topic, by its index. The sets must not be changed.
 *
 * @param diverged recorded frames that have a partner and fail against it
 * @param tolerated recorded frames that differ from their partner and pass
 * @param missing recorded frames without a partner
 * @param extra replayed frames without a partner
 * @param leftOutBaseline not compared, at the user's request; likewise {@code leftOutCandidate}
 * @param crossing null where the nth paired frames of both runs go together
 */
public record FrameMarks(
    BitSet diverged,
    BitSet tolerated,
    BitSet missing,
    BitSet extra,
    BitSet leftOutBaseline,
    BitSet leftOutCandidate,
    @Nullable FramePartners crossing) {

  /** Marks of a comparison that tolerated nothing and left nothing out. */
  public FrameMarks(BitSet diverged, BitSet missing, BitSet extra) {
    this(diverged, new BitSet(), missing, extra, new BitSet(), new BitSet(), null);
  }

  /** The index of a recorded frame's partner, or -1. */
  public long candidateIndexOf(long baselineIndex) {
    if (crossing != null) {
      return crossing.candidateIndexOf(Math.toIntExact(baselineIndex));
    }
    return partner(
        union(missing, leftOutBaseline),
        union(extra, leftOutCandidate),
        Math.toIntExact(baselineIndex));
  }

  public long baselineIndexOf(long candidateIndex) {
    if (crossing != null) {
      return crossing.baselineIndexOf(Math.toIntExact(candidateIndex));
    }
    return partner(
        union(extra, leftOutCandidate),
        union(missing, leftOutBaseline),
        Math.toIntExact(candidateIndex));
  }

  public long unpairedFrames() {
    return (long) missing.cardinality() + extra.cardinality();
  }

  public long leftOutFrames() {
    return (long) leftOutBaseline.cardinality() + leftOutCandidate.cardinality();
  }

  private static BitSet union(BitSet one, BitSet other) {
    BitSet both = (BitSet) one.clone();
    both.or(other);
    return both;
  }

  private static long partner(BitSet unpairedHere, BitSet unpairedThere, int index) {
    if (unpairedHere.get(index)) {
      return -1;
    }
    long partner = (long) index - unpairedHere.get(0, index).cardinality();
    for (int skipped = unpairedThere.nextSetBit(0);
        skipped >= 0 && skipped <= partner;
        skipped = unpairedThere.nextSetBit(skipped + 1)) {
      partner++;
    }
    return partner;
  }
}

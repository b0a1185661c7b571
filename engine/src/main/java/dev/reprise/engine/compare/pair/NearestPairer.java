package dev.reprise.engine.compare.pair;

/** Pairs frames that are each other's nearest in time, and no further apart than a window. */
public final class NearestPairer extends LookaheadPairer {
  private static final int LONGEST_BURST = 16;

  private final long windowNs;

  public NearestPairer(
      Sink sink, QueueBudget budget, long baselineFrames, long candidateFrames, long windowNs) {
    super(sink, budget, baselineFrames, candidateFrames);
    this.windowNs = windowNs;
  }

  @Override
  public void offerBoth(NumberedFrame baseline, NumberedFrame candidate) {
    if (isIdle() && baseline.keyNs() == candidate.keyNs()) {
      pairAtOnce(baseline, candidate);
    } else {
      super.offerBoth(baseline, candidate);
    }
  }

  @Override
  boolean decide() {
    if (!sees(Side.BASELINE, 2) || !sees(Side.CANDIDATE, 2)) {
      return false;
    }
    Side earlier =
        keyNs(Side.BASELINE, 0) <= keyNs(Side.CANDIDATE, 0) ? Side.BASELINE : Side.CANDIDATE;
    long gapNs = gapNs(earlier, 0, 0);
    long nextGapNs = gapNs(earlier, 1, 0);
    // Whether the earlier frame stays unpaired because the next one on its side is nearer, and has
    // no still nearer partner.
    boolean givesWay = gapNs <= windowNs && nextGapNs < gapNs && nextGapNs < gapNs(earlier, 1, 1);
    if (givesWay
        && !(sees(Side.BASELINE, LONGEST_BURST + 1) && sees(Side.CANDIDATE, LONGEST_BURST + 1))) {
      return false;
    }
    if (gapNs > windowNs || (givesWay && !areEqualBursts(gapNs))) {
      dropHead(earlier);
    } else {
      pairHeads();
    }
    return true;
  }

  /**
   * Whether both runs have a burst of the same length here. Such bursts pair in order, although the
   * last frame of one is nearest to every frame of the other.
   */
  private boolean areEqualBursts(long gapNs) {
    int frames = burst(Side.BASELINE, gapNs);
    return frames <= LONGEST_BURST && frames == burst(Side.CANDIDATE, gapNs);
  }

  /** How many frames follow each other about as closely as the runs lie apart. */
  private int burst(Side side, long gapNs) {
    int frames = 1;
    while (frames <= LONGEST_BURST
        && frames < keysNs(side).size()
        && (keyNs(side, frames) - keyNs(side, frames - 1)) / 2 <= gapNs) {
      frames++;
    }
    return frames;
  }

  private long gapNs(Side side, int place, int otherPlace) {
    if (keysNs(side).size() <= place || keysNs(side.other()).size() <= otherPlace) {
      return Long.MAX_VALUE;
    }
    long one = keyNs(side, place);
    long other = keyNs(side.other(), otherPlace);
    long gapNs = Math.max(one, other) - Math.min(one, other);
    return gapNs < 0 ? Long.MAX_VALUE : gapNs;
  }

  private long keyNs(Side side, int place) {
    return keysNs(side).get(place);
  }
}

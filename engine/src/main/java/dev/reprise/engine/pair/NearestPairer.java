package dev.reprise.engine.pair;

/** Pairs frames that are each other's nearest in time, and no further apart than a window. */
public final class NearestPairer extends LookaheadPairer {
  private final long windowNs;

  public NearestPairer(
      Sink sink, QueueBudget budget, long baselineFrames, long candidateFrames, long windowNs) {
    super(sink, budget, baselineFrames, candidateFrames);
    this.windowNs = windowNs;
  }

  @Override
  public void offerBoth(Numbered baseline, Numbered candidate) {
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
    // The earlier frame gives way to its successor, unless that has an even nearer partner of its
    // own.
    if (gapNs > windowNs || (nextGapNs < gapNs && nextGapNs < gapNs(earlier, 1, 1))) {
      dropHead(earlier);
    } else {
      pairHeads();
    }
    return true;
  }

  private long gapNs(Side side, int place, int otherPlace) {
    if (queue(side).size() <= place || queue(side.other()).size() <= otherPlace) {
      return Long.MAX_VALUE;
    }
    long one = keyNs(side, place);
    long other = keyNs(side.other(), otherPlace);
    long gapNs = Math.max(one, other) - Math.min(one, other);
    return gapNs < 0 ? Long.MAX_VALUE : gapNs;
  }

  private long keyNs(Side side, int place) {
    return queue(side).peek(place).keyNs();
  }
}

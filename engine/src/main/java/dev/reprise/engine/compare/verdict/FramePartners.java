package dev.reprise.engine.compare.verdict;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Which frame was compared with which, in a topic whose pairs cross. */
public final class FramePartners {
  /** By baseline index, how much later the partner's index is. Beyond the array, 0. */
  private final int[] shifts;

  private final int baselineFrames;
  private final long crossedFrames;

  private FramePartners(int[] shifts, int baselineFrames) {
    this.shifts = shifts;
    this.baselineFrames = baselineFrames;
    long crossed = 0;
    long latest = -1;
    for (int index = 0; index < baselineFrames; index++) {
      long partner = candidateIndexOf(index);
      crossed += partner >= 0 && partner < latest ? 1 : 0;
      latest = Math.max(latest, partner);
    }
    crossedFrames = crossed;
  }

  /** How many frames come earlier in the candidate than one that they follow in the baseline. */
  public long crossedFrames() {
    return crossedFrames;
  }

  /** -1 if it has no partner. */
  long candidateIndexOf(int baselineIndex) {
    return (long) baselineIndex + (baselineIndex < shifts.length ? shifts[baselineIndex] : 0);
  }

  /** Searches outwards from the same index, since partners are usually near. -1 if it has none. */
  long baselineIndexOf(int candidateIndex) {
    for (int away = 0; away <= Math.max(candidateIndex, baselineFrames); away++) {
      for (int index : new int[] {candidateIndex - away, candidateIndex + away}) {
        if (index >= 0 && index < baselineFrames && candidateIndexOf(index) == candidateIndex) {
          return index;
        }
      }
    }
    return -1;
  }

  /** A frame that is not added pairs with the one at its own index. */
  public static final class Builder {
    private int[] shifts = {};
    private int baselineFrames;

    /**
     * @param candidateIndex -1 for no partner
     */
    public void add(long baselineIndex, long candidateIndex) {
      int index = Math.toIntExact(baselineIndex);
      baselineFrames = Math.max(baselineFrames, index + 1);
      if (candidateIndex != baselineIndex) {
        if (index >= shifts.length) {
          shifts = Arrays.copyOf(shifts, index + index / 2 + 1);
        }
        shifts[index] = Math.toIntExact(candidateIndex - baselineIndex);
      }
    }

    /** Null unless some pairs cross. */
    public @Nullable FramePartners build() {
      FramePartners partners = new FramePartners(shifts, baselineFrames);
      return partners.crossedFrames == 0 ? null : partners;
    }
  }
}

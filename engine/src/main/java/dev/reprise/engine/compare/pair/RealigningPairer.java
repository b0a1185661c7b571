package dev.reprise.engine.compare.pair;

import dev.reprise.mcap.container.Frame;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;

/**
 * Pairs by position, but recognizes dropped and inserted frames by what follows them, so that the
 * rest still lines up. It only chooses partners: a frame that it passes over is reported as
 * unpaired, so a wrong guess can change the explanation but never hide a difference.
 */
public final class RealigningPairer extends LookaheadPairer {
  /** How many frames in a row must line up again before a frame counts as dropped or inserted. */
  private static final int EVIDENCE = 3;

  /** How far beyond the difference in frame counts a gap is searched for, and how far at most. */
  private static final int UNEXPECTED_GAP = 8;

  private static final int LONGEST_GAP = 4096;

  private static final int COPIED_BYTES = 1 << 16;

  private final LongQueue[] hashes = {new LongQueue(), new LongQueue()};
  private final Function<Frame, MemorySegment> content;

  private enum Print {
    CONTENT,
    TIME
  }

  /**
   * @param content the part of a frame that stays the same when other frames are dropped
   */
  public RealigningPairer(
      Sink sink,
      QueueBudget budget,
      long baselineFrames,
      long candidateFrames,
      Function<Frame, MemorySegment> content) {
    super(sink, budget, baselineFrames, candidateFrames);
    this.content = content;
  }

  @Override
  public void offer(Side side, NumberedFrame frame) {
    MemorySegment bytes = content.apply(frame.frame());
    CRC32C crc = new CRC32C();
    for (long from = 0; from < bytes.byteSize(); from += COPIED_BYTES) {
      long length = Math.min(COPIED_BYTES, bytes.byteSize() - from);
      crc.update(bytes.asSlice(from, length).toArray(ValueLayout.JAVA_BYTE));
    }
    hashes(side).add((bytes.byteSize() << 32) | crc.getValue());
    super.offer(side, frame);
  }

  @Override
  public void offerBoth(NumberedFrame baseline, NumberedFrame candidate) {
    if (isIdle()
        && (surplus(Side.BASELINE) == 0 || baseline.keyNs() == candidate.keyNs())
        && content.apply(baseline.frame()).mismatch(content.apply(candidate.frame())) < 0) {
      pairAtOnce(baseline, candidate);
    } else {
      super.offerBoth(baseline, candidate);
    }
  }

  @Override
  public boolean pairEqual() {
    boolean paired = isIdle() && surplus(Side.BASELINE) == 0;
    if (paired) {
      countPair();
    }
    return paired;
  }

  @Override
  NumberedFrame remove(Side side) {
    hashes(side).removeFirst();
    return super.remove(side);
  }

  @Override
  boolean decide() {
    Side longer = surplus(Side.BASELINE) >= 0 ? Side.BASELINE : Side.CANDIDATE;
    int surplus = (int) Math.min(surplus(longer), LONGEST_GAP);
    boolean sameContent = same(Print.CONTENT, longer, 0, 0);
    boolean sameTime = same(Print.TIME, longer, 0, 0);
    if (sameContent && (surplus == 0 || sameTime)) {
      pairHeads();
      return true;
    }
    if (!sees(longer, surplus + UNEXPECTED_GAP + EVIDENCE)
        || !sees(longer.other(), UNEXPECTED_GAP + EVIDENCE)) {
      return false;
    }
    // If both runs have the same log times, these locate a gap even among noisy or constant values.
    boolean skipped =
        !sameTime
            && skip(
                longer,
                surplus,
                gap ->
                    agree(Print.TIME, longer, gap)
                        && (!sameContent || agree(Print.CONTENT, longer, gap)));
    if (!skipped && !sameContent) {
      skipped =
          skip(longer, surplus, gap -> agree(Print.CONTENT, longer, gap))
              || skip(longer, surplus + UNEXPECTED_GAP, gap -> agreeDistinctly(longer, gap))
              || skip(longer.other(), UNEXPECTED_GAP, gap -> agreeDistinctly(longer.other(), gap));
    }
    if (!skipped) {
      pairHeads();
    }
    return true;
  }

  private boolean skip(Side side, int longestGap, IntPredicate linesUp) {
    for (int gap = 1; gap <= longestGap && gap < hashes(side).size(); gap++) {
      if (linesUp.test(gap)) {
        for (int i = 0; i < gap; i++) {
          dropHead(side);
        }
        return true;
      }
    }
    return false;
  }

  /** Whether the frames after a gap on this side equal the other side's next frames. */
  private boolean agree(Print print, Side side, int gap) {
    for (int i = 0; i < overlap(side, gap); i++) {
      if (!same(print, side, gap + i, i)) {
        return false;
      }
    }
    return true;
  }

  /**
   * If the frame counts are equal, values that merely repeat or alternate are no evidence of a gap.
   */
  private boolean agreeDistinctly(Side side, int gap) {
    return overlap(side, gap) == EVIDENCE
        && agree(Print.CONTENT, side, gap)
        && IntStream.range(0, EVIDENCE)
                .mapToLong(i -> hashes(side.other()).get(i))
                .distinct()
                .count()
            == EVIDENCE;
  }

  private int overlap(Side side, int gap) {
    return Math.min(EVIDENCE, Math.min(hashes(side).size() - gap, hashes(side.other()).size()));
  }

  private boolean same(Print print, Side side, int place, int otherPlace) {
    return print == Print.CONTENT
        ? hashes(side).get(place) == hashes(side.other()).get(otherPlace)
        : keysNs(side).get(place) == keysNs(side.other()).get(otherPlace);
  }

  private long surplus(Side side) {
    return remaining(side) - remaining(side.other());
  }

  private LongQueue hashes(Side side) {
    return hashes[side.index()];
  }
}

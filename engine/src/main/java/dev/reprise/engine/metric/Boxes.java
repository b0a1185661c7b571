package dev.reprise.engine.metric;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/** Intersection over union of two lists of boxes, each box being x, y, width and height. */
final class Boxes {
  /** The matching takes cubic time, so a frame with more boxes than this is incomparable. */
  static final int MOST_BOXES = 1000;

  private Boxes() {}

  /**
   * The greatest, over all one-to-one pairings, of the least IoU in the pairing. NaN if the lists
   * are not equally many proper boxes, and infinite after an overflow.
   */
  static double bestLeastIou(double[] recorded, double[] replayed) {
    int count = recorded.length / 4;
    if (recorded.length != replayed.length || !areBoxes(recorded) || !areBoxes(replayed)) {
      return Double.NaN;
    }
    if (Arrays.equals(recorded, replayed)) {
      return 1;
    }
    if (count > MOST_BOXES) {
      return Double.NaN;
    }
    double[][] ious = new double[count][];
    Arrays.setAll(
        ious,
        one ->
            IntStream.range(0, count)
                .mapToDouble(other -> iou(recorded, 4 * one, replayed, 4 * other))
                .toArray());
    double[] levels =
        Arrays.stream(ious).flatMapToDouble(Arrays::stream).distinct().sorted().toArray();
    if (!Double.isFinite(levels[levels.length - 1]) || !Double.isFinite(levels[0])) {
      return Double.POSITIVE_INFINITY;
    }
    int reached = 0;
    for (int beyond = levels.length; beyond - reached > 1; ) {
      int middle = (reached + beyond) >>> 1;
      if (allCanPair(ious, levels[middle])) {
        reached = middle;
      } else {
        beyond = middle;
      }
    }
    return levels[reached];
  }

  private static boolean areBoxes(double[] numbers) {
    return numbers.length % 4 == 0
        && IntStream.range(0, numbers.length).allMatch(i -> i % 4 < 2 || numbers[i] > 0);
  }

  private static double iou(double[] one, int at, double[] other, int otherAt) {
    double overlap =
        overlap(one[at], one[at + 2], other[otherAt], other[otherAt + 2])
            * overlap(one[at + 1], one[at + 3], other[otherAt + 1], other[otherAt + 3]);
    double union = one[at + 2] * one[at + 3] + other[otherAt + 2] * other[otherAt + 3] - overlap;
    return Double.isFinite(union) ? overlap / union : Double.NaN;
  }

  private static double overlap(
      double start, double length, double otherStart, double otherLength) {
    return Math.max(
        0, Math.min(start + length, otherStart + otherLength) - Math.max(start, otherStart));
  }

  /** Kuhn's augmenting paths, over the pairs that reach this IoU. */
  private static boolean allCanPair(double[][] ious, double least) {
    int[] owners = new int[ious.length];
    Arrays.fill(owners, -1);
    return IntStream.range(0, ious.length)
        .allMatch(box -> claim(box, ious, least, owners, new BitSet()));
  }

  private static boolean claim(int box, double[][] ious, double least, int[] owners, BitSet tried) {
    for (int other = tried.nextClearBit(0);
        other < owners.length;
        other = tried.nextClearBit(other + 1)) {
      if (ious[box][other] >= least) {
        tried.set(other);
        if (owners[other] < 0 || claim(owners[other], ious, least, owners, tried)) {
          owners[other] = box;
          return true;
        }
      }
    }
    return false;
  }
}

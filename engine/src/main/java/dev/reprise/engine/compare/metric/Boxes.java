package dev.reprise.engine.compare.metric;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Intersection over union of two lists of boxes, each box being x, y, width and height. */
public final class Boxes {
  /** The matching takes cubic time, so a frame with more boxes than this is incomparable. */
  public static final int MOST_BOXES = 1000;

  private Boxes() {}

  /**
   * {@link #bestLeastIou} for a range of two lists. A range that is too long to match is not
   * copied.
   */
  static double bestLeastIou(NumberList baseline, NumberList candidate, int start, int end) {
    int most = 4 * MOST_BOXES;
    if (end - start <= most) {
      return bestLeastIou(baseline.toDoubles(start, end), candidate.toDoubles(start, end));
    }
    for (int from = start; from < end; from += most) {
      int to = Math.min(end, from + most);
      double[] some = baseline.toDoubles(from, to);
      if (!areBoxes(some) || !Arrays.equals(some, candidate.toDoubles(from, to))) {
        return Double.NaN;
      }
    }
    return 1;
  }

  /**
   * The greatest, over all one-to-one pairings, of the least IoU in the pairing. NaN if the lists
   * are not equally many proper boxes, and infinite after an overflow.
   */
  static double bestLeastIou(double[] baseline, double[] candidate) {

    if (baseline.length != candidate.length || !areBoxes(baseline) || !areBoxes(candidate)) {
      return Double.NaN;
    }
    if (Arrays.equals(baseline, candidate)) {
      return 1;
    }
    if (baseline.length / 4 > MOST_BOXES) {
      return Double.NaN;
    }
    double[][] ious = ious(baseline, candidate);
    if (!Arrays.stream(ious).allMatch(row -> Arrays.stream(row).allMatch(Double::isFinite))) {
      return Double.POSITIVE_INFINITY;
    }
    // No pairing beats the box whose best partner is worst, and nearly always one reaches that.
    double most =
        Arrays.stream(ious)
            .mapToDouble(row -> Arrays.stream(row).max().orElseThrow())
            .min()
            .orElseThrow();
    if (allCanPair(ious, most)) {
      return most;
    }
    double[] levels = Arrays.stream(ious).flatMapToDouble(Arrays::stream).toArray();
    Arrays.sort(levels);
    int reached = 0;
    for (int beyond = levels.length; beyond - reached > 1; ) {
      int middle = (reached + beyond) >>> 1;
      if (levels[middle] == levels[reached] || allCanPair(ious, levels[middle])) {
        reached = middle;
      } else {
        beyond = middle;
      }
    }
    return levels[reached];
  }

  /**
   * For each box of the baseline, its partner in a pairing that has the {@link #bestLeastIou}. Of
   * those, the boxes' own order is preferred, and then the greatest overlaps. Empty where the order
   * stands, or the lists are incomparable.
   */
  public static Optional<int[]> pairing(double[] baseline, double[] candidate) {
    double least = bestLeastIou(baseline, candidate);
    int count = baseline.length / 4;
    if (!Double.isFinite(least)
        || Arrays.equals(baseline, candidate)
        || (least > 0
            && IntStream.range(0, count)
                .allMatch(box -> iou(baseline, 4 * box, candidate, 4 * box) >= least))) {
      return Optional.empty();
    }
    double[][] ious = ious(baseline, candidate);
    int[] owners = new int[count];
    Arrays.fill(owners, -1);
    List<Integer> waiting = new ArrayList<>();
    for (int box :
        IntStream.range(0, count)
            .boxed()
            .sorted(
                Comparator.comparingDouble(one -> -Arrays.stream(ious[one]).max().orElseThrow()))
            .toList()) {
      IntStream.range(0, count)
          .filter(other -> owners[other] < 0 && ious[box][other] >= least)
          .reduce((one, other) -> ious[box][other] > ious[box][one] ? other : one)
          .ifPresentOrElse(best -> owners[best] = box, () -> waiting.add(box));
    }
    BitSet[] reaching = reaching(ious, least);
    waiting.forEach(box -> claim(box, reaching, owners, new BitSet()));
    int[] partners = new int[count];
    IntStream.range(0, count).forEach(other -> partners[owners[other]] = other);
    return Optional.of(partners);
  }

  private static double[][] ious(double[] baseline, double[] candidate) {
    double[][] ious = new double[baseline.length / 4][];
    Arrays.setAll(
        ious,
        one ->
            IntStream.range(0, ious.length)
                .mapToDouble(other -> iou(baseline, 4 * one, candidate, 4 * other))
                .toArray());
    return ious;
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

  /** For each box, those of the other list with which it reaches this IoU. */
  private static BitSet[] reaching(double[][] ious, double least) {
    BitSet[] partners = new BitSet[ious.length];
    for (int box = 0; box < ious.length; box++) {
      partners[box] = new BitSet(ious.length);
      for (int other = 0; other < ious.length; other++) {
        if (ious[box][other] >= least) {
          partners[box].set(other);
        }
      }
    }
    return partners;
  }

  /** Kuhn's augmenting paths, over the pairs that reach this IoU. */
  private static boolean allCanPair(double[][] ious, double least) {
    BitSet[] partners = reaching(ious, least);
    int[] owners = new int[ious.length];
    Arrays.fill(owners, -1);
    return IntStream.range(0, ious.length)
        .allMatch(box -> claim(box, partners, owners, new BitSet()));
  }

  private static boolean claim(int box, BitSet[] partners, int[] owners, BitSet tried) {
    BitSet untried = (BitSet) partners[box].clone();
    for (untried.andNot(tried); !untried.isEmpty(); untried.andNot(tried)) {
      int other = untried.nextSetBit(0);
      tried.set(other);
      if (owners[other] < 0 || claim(owners[other], partners, owners, tried)) {
        owners[other] = box;
        return true;
      }
    }
    return false;
  }
}

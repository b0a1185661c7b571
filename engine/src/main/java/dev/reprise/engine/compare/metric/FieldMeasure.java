package dev.reprise.engine.compare.metric;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What the metrics say of one field in one pair of frames, before any bound is applied. Each value
 * is NaN where the lists are incomparable or it was not asked for, and infinite after an overflow.
 *
 * @param differs whether any of the field's bits differ
 * @param hasNonFinite then the three errors hold only if matching NaNs and infinities count as
 *     equal
 */
public record FieldMeasure(
    String field,
    boolean differs,
    boolean hasNonFinite,
    double maxAbs,
    double maxRel,
    double rmse,
    double leastIou,
    float listDiffers,
    float setDiffers,
    float notSubset) {

  private static final double LEAST_DIVISOR = 1e-12;

  /** The errors of some numbers, summed up. */
  public record Errors(double maxAbs, double maxRel, double squares) {
    public static final Errors NONE = new Errors(0, 0, 0);

    public Errors and(double error, double baseline) {
      return new Errors(
          Math.max(maxAbs, error),
          Math.max(maxRel, relative(error, baseline)),
          squares + error * error);
    }
  }

  /**
   * @param roundedAway errors that the lists are too coarse to show
   * @param sameShape false if the numbers are grouped into arrays of other lengths
   * @param arrayEnds how many numbers precede the end of each array that the lists were joined from
   * @param wanted the set and box metrics are worked out only if they are among these
   */
  public static FieldMeasure of(
      String field,
      NumberList baseline,
      NumberList candidate,
      Errors roundedAway,
      boolean differs,
      boolean sameShape,
      List<Integer> arrayEnds,
      Set<Metric> wanted) {
    boolean finite = baseline.allFinite() && candidate.allFinite();
    boolean aligned = sameShape && baseline.size() == candidate.size();
    double maxAbs = aligned ? roundedAway.maxAbs() : Double.NaN;
    double maxRel = aligned ? roundedAway.maxRel() : Double.NaN;
    double squares = aligned ? roundedAway.squares() : Double.NaN;
    for (int i = 0; aligned && i < baseline.size(); i++) {
      double one = baseline.get(i);
      double other = candidate.get(i);
      double error =
          Double.isFinite(one) && Double.isFinite(other)
              ? baseline.distance(i, candidate)
              : (Double.compare(one, other) == 0 ? 0 : Double.NaN);
      if (error != 0) {
        maxAbs = Math.max(maxAbs, error);
        maxRel = Math.max(maxRel, relative(error, one));
        squares += error * error;
      }
    }
    float setDiffers = Float.NaN;
    float notSubset = Float.NaN;
    if (finite && (wanted.contains(Metric.SET_EQUAL) || wanted.contains(Metric.SET_SUBSET))) {
      NumberSet one = baseline.toSet();
      NumberSet other = candidate.toSet();
      notSubset = other.containsAll(one) ? 0 : 1;
      setDiffers = notSubset == 0 && one.size() == other.size() ? 0 : 1;
    }
    return new FieldMeasure(
        field,
        differs,
        !finite,
        maxAbs,
        maxRel,
        Math.sqrt(squares / Math.max(1, baseline.size())),
        finite && aligned && wanted.contains(Metric.BBOX_IOU)
            ? leastIou(baseline, candidate, arrayEnds)
            : Double.NaN,
        finite ? (maxAbs == 0 ? 0 : 1) : Float.NaN,
        setDiffers,
        notSubset);
  }

  public static double relative(double error, double baseline) {
    return error / Math.max(Math.abs(baseline), LEAST_DIVISOR);
  }

  private static double leastIou(
      NumberList baseline, NumberList candidate, List<Integer> arrayEnds) {
    double least = 1;
    int start = 0;
    for (int end : Stream.concat(arrayEnds.stream(), Stream.of(baseline.size())).toList()) {
      double iou = Boxes.bestLeastIou(baseline, candidate, start, end);
      if (!Double.isFinite(iou)) {
        return iou;
      }
      least = Math.min(least, iou);
      start = end;
    }
    return least;
  }

  /** The rule must be one that {@link Metric#isMeasured}. */
  public double value(Rule rule) {
    if (hasNonFinite && !rule.matchNonFinite()) {
      return Double.NaN;
    }
    return switch (rule.metric()) {
      case MAX_ABS -> maxAbs;
      case MAX_REL -> maxRel;
      case RMSE -> rmse;
      case BBOX_IOU -> leastIou;
      case SET_EQUAL -> setDiffers;
      case SET_SUBSET -> notSubset;
      case ORDERED_LIST_EQUAL -> listDiffers;
      case BIT_EXACT, IGNORE -> throw new IllegalArgumentException(rule.metric() + " has no value");
    };
  }
}

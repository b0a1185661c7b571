package dev.reprise.engine.compare.metric;

import java.util.List;
import java.util.function.DoubleBinaryOperator;

/**
 * The numbers of one field in a pair of frames.
 *
 * @param finite whether neither list holds a NaN or an infinity
 * @param aligned whether each number has a partner at the same place
 * @param arrayEnds how many numbers precede the end of each array that the lists were joined from
 * @param errors NaN unless aligned. Matching NaNs and infinities count as equal
 */
public record FieldNumbers(
    NumberList baseline,
    NumberList candidate,
    boolean finite,
    boolean aligned,
    List<Integer> arrayEnds,
    FieldMeasure.Errors errors) {
  /**
   * @param roundedAway errors that the lists are too coarse to show
   * @param sameShape false if the numbers are grouped into arrays of other lengths
   */
  public static FieldNumbers of(
      NumberList baseline,
      NumberList candidate,
      FieldMeasure.Errors roundedAway,
      boolean sameShape,
      List<Integer> arrayEnds) {
    boolean aligned = sameShape && baseline.size() == candidate.size();
    double maxAbs = aligned ? roundedAway.maxAbs() : Double.NaN;
    double maxRel = aligned ? roundedAway.maxRel() : Double.NaN;
    double squares = aligned ? roundedAway.squares() : Double.NaN;
    for (int i = 0; aligned && i < baseline.size(); i++) {
      double error = error(baseline, candidate, i);
      if (error != 0) {
        maxAbs = Math.max(maxAbs, error);
        maxRel = Math.max(maxRel, FieldMeasure.relative(error, baseline.get(i)));
        squares += error * error;
      }
    }
    return new FieldNumbers(
        baseline,
        candidate,
        baseline.allFinite() && candidate.allFinite(),
        aligned,
        arrayEnds,
        new FieldMeasure.Errors(maxAbs, maxRel, squares));
  }

  /**
   * The greatest value over the numbers that differ, and at least 0.
   *
   * @param value of a number's absolute error and its baseline
   */
  double worst(DoubleBinaryOperator value) {
    if (!Double.isFinite(errors.maxAbs())) {
      return errors.maxAbs();
    }
    double worst = 0;
    for (int i = 0; i < baseline.size(); i++) {
      double error = error(baseline, candidate, i);
      worst = error == 0 ? worst : Math.max(worst, value.applyAsDouble(error, baseline.get(i)));
    }
    return worst;
  }

  private static double error(NumberList baseline, NumberList candidate, int index) {
    double one = baseline.get(index);
    double other = candidate.get(index);
    if (Double.isFinite(one) && Double.isFinite(other)) {
      return baseline.distance(index, candidate);
    }
    return Double.compare(one, other) == 0 ? 0 : Double.NaN;
  }
}

package dev.reprise.engine.compare.metric;

import java.util.Optional;
import java.util.stream.Stream;

/** The intersection over union of the worst pair of boxes, under the best pairing. */
public record BoxIou() implements NumberMetric {
  private static final Optional<Bound> BOUND = Bound.least("min_iou", "", 1);

  @Override
  public String spelling() {
    return "bbox_iou";
  }

  @Override
  public Optional<Bound> bound() {
    return BOUND;
  }

  @Override
  public double measure(FieldNumbers numbers) {
    if (!numbers.finite() || !numbers.aligned()) {
      return Double.NaN;
    }
    double least = 1;
    int start = 0;
    for (int end :
        Stream.concat(numbers.arrayEnds().stream(), Stream.of(numbers.baseline().size()))
            .toList()) {
      double iou = Boxes.bestLeastIou(numbers.baseline(), numbers.candidate(), start, end);
      if (!Double.isFinite(iou)) {
        return iou;
      }
      least = Math.min(least, iou);
      start = end;
    }
    return least;
  }
}

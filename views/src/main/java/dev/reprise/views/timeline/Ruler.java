package dev.reprise.views.timeline;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.stream.Stream;

/** Round times to label, counted from the start of the run. */
final class Ruler {
  private static final int NANOSECOND_DIGITS = 9;

  record Tick(double x, String label) {}

  private Ruler() {}

  static List<Tick> ticks(TimeAxis axis, long originNs, double widthPixels) {
    // Labels grow as the view narrows, so they get more room.
    double leastNs = Math.max(1, axis.nsPerPixel() * (axis.nsPerPixel() < 1e4 ? 150 : 90));
    int exponent = (int) Math.log10(leastNs);
    double leading = leastNs / Math.pow(10, exponent);
    BigDecimal stepNs =
        BigDecimal.valueOf(leading <= 1 ? 1 : leading <= 2 ? 2 : leading <= 5 ? 5 : 10)
            .scaleByPowerOfTen(exponent)
            .stripTrailingZeros();
    int decimals = Math.max(0, NANOSECOND_DIGITS + stepNs.scale());
    BigDecimal origin = BigDecimal.valueOf(originNs);
    BigDecimal end = BigDecimal.valueOf(axis.timeAt(widthPixels)).subtract(origin);
    BigDecimal first =
        BigDecimal.valueOf(axis.timeAt(0))
            .subtract(origin)
            .divide(stepNs, 0, RoundingMode.CEILING)
            .multiply(stepNs);
    return Stream.iterate(first, at -> at.compareTo(end) <= 0, at -> at.add(stepNs))
        .map(
            at ->
                new Tick(
                    axis.xOf(at.add(origin).longValue()),
                    at.movePointLeft(NANOSECOND_DIGITS)
                            .setScale(decimals, RoundingMode.HALF_UP)
                            .toPlainString()
                        + " s"))
        .toList();
  }
}

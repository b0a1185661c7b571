package dev.reprise.views.plot;

import dev.reprise.engine.base.text.Decimals;
import dev.reprise.engine.base.text.RoundNumbers;
import java.math.BigDecimal;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;

/** Maps values to a strip of pixels. It works on halves, since a span of doubles can overflow. */
record ValueScale(double min, double max, double top, double bottom) {
  private static final double MARGIN_PIXELS = 9;

  static ValueScale spanning(DoubleStream values, double top, double bottom) {
    DoubleSummaryStatistics range = values.filter(Double::isFinite).summaryStatistics();
    return range.getCount() == 0
        ? new ValueScale(0, 0, top, bottom)
        : new ValueScale(range.getMin(), range.getMax(), top, bottom);
  }

  /** What lies beyond the strip is placed at its edge. */
  double yOf(double value) {
    double share = value == min && min == max ? 0.5 : (value / 2 - min / 2) / (max / 2 - min / 2);
    return Math.clamp(
        bottom - MARGIN_PIXELS - share * (bottom - top - 2 * MARGIN_PIXELS),
        top,
        Math.max(top, bottom));
  }

  /** How much of the values one pixel stands for. */
  double perPixel() {
    return (max - min) / Math.max(1, bottom - top - 2 * MARGIN_PIXELS);
  }

  /** Around the same middle. */
  ValueScale widenedTo(double perPixel) {
    double half = perPixel * Math.max(1, bottom - top - 2 * MARGIN_PIXELS) / 2;
    double middle = min / 2 + max / 2;
    return new ValueScale(middle - half, middle + half, top, bottom);
  }

  /** To four digits, unless the whole scale would then read the same. */
  String label(BigDecimal tick) {
    String exact = Decimals.compact(tick.doubleValue());
    boolean narrow = min < max && Decimals.rounded(min).equals(Decimals.rounded(max));
    return exact.length() > 9 && !narrow ? Decimals.rounded(tick.doubleValue()) : exact;
  }

  List<BigDecimal> ticks(double leastPixels) {
    double least =
        (max / 2 - min / 2) / Math.max(1, (bottom - top - 2 * MARGIN_PIXELS) / leastPixels) * 2;
    if (least < Double.MIN_NORMAL || Double.isInfinite(least)) {
      return List.of(BigDecimal.valueOf(min));
    }
    BigDecimal last = BigDecimal.valueOf(max);
    List<BigDecimal> round = RoundNumbers.between(BigDecimal.valueOf(min), last, least);
    return round.size() > 1 ? round : List.of(BigDecimal.valueOf(min), last);
  }
}

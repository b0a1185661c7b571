package dev.reprise.engine.report.format;

import dev.reprise.engine.base.text.Decimals;
import dev.reprise.engine.base.text.RoundNumbers;
import java.math.BigDecimal;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * Places values along one axis of a drawing.
 *
 * @param from the coordinate of the least value
 * @param to that of the greatest
 */
record Scale(double least, double greatest, double from, double to) {
  private static final double MARGIN = 0.06;

  /** A line of the grid, and its label. */
  record Tick(String at, String label) {}

  /** With some room around the finite values, also where they are all the same. */
  static Scale around(DoubleStream values, double from, double to) {
    DoubleSummaryStatistics range = values.filter(Double::isFinite).summaryStatistics();
    double least = range.getCount() == 0 ? 0 : range.getMin();
    double greatest = range.getCount() == 0 ? 0 : range.getMax();
    double room = greatest * MARGIN - least * MARGIN;
    room = room > 0 ? room : (least == 0 ? 1 : Math.abs(least) * MARGIN);
    return new Scale(
        Math.max(least - room, -Double.MAX_VALUE),
        Math.min(greatest + room, Double.MAX_VALUE),
        from,
        to);
  }

  /** Values outside the scale lie on its ends. */
  double at(double value) {
    double share = (value / 2 - least / 2) / (greatest / 2 - least / 2);
    return from + (to - from) * (Double.isNaN(share) ? 0.5 : Math.clamp(share, 0, 1));
  }

  String text(double value) {
    return Double.toString(Math.rint(10 * at(value)) / 10);
  }

  /** At most so many, on multiples of 1, 2 or 5 times a power of ten. */
  List<Tick> ticks(int most, String unit) {
    double rough = greatest / most - least / most;
    if (!(rough >= Double.MIN_NORMAL) || Double.isInfinite(rough)) {
      return List.of();
    }
    return RoundNumbers.between(BigDecimal.valueOf(least), BigDecimal.valueOf(greatest), rough)
        .stream()
        .map(BigDecimal::doubleValue)
        .map(value -> new Tick(text(value), Decimals.compact(value) + unit))
        .toList();
  }
}

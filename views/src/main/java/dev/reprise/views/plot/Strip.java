package dev.reprise.views.plot;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.views.timeline.TimeAxis;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;

/** Curves on one scale of values, laid out in pixels: the values, or below them the differences. */
record Strip(List<Curve> curves, TimeAxis axis, double widthPixels, ValueScale scale) {
  /** How far beside a peak a click still means it. */
  private static final int REACH_PIXELS = 6;

  /** How far a peak stands out from what lies on both sides of it. */
  private static final int PEAK_PIXELS = 5;

  record Curve(Line line, Side side, Series series, List<Column> columns) {
    Sample sample(int index) {
      return new Sample(line, side, index);
    }
  }

  static Strip ofValues(List<Line> lines, TimeAxis axis, double widthPixels, double bottom) {
    List<Curve> curves = new ArrayList<>();
    for (Side side : Side.values()) {
      for (Line line : lines) {
        Series series = line.curves().of(side);
        curves.add(new Curve(line, side, series, Column.of(series, axis, widthPixels)));
      }
    }
    return new Strip(curves, axis, widthPixels, ValueScale.spanning(ends(curves), 0, bottom));
  }

  /**
   * @param leastReach how far from zero the scale reaches, however small the differences are
   */
  static Strip ofDifferences(Strip values, double leastReach, double bottom) {
    List<Curve> curves = new ArrayList<>();
    for (Curve curve : values.curves) {
      if (curve.side() == Side.BASELINE) {
        Series series = curve.line().curves().difference();
        curves.add(
            new Curve(
                curve.line(),
                Side.BASELINE,
                series,
                Column.of(series, values.axis, values.widthPixels)));
      }
    }
    return new Strip(
        curves,
        values.axis,
        values.widthPixels,
        ValueScale.spanning(
            DoubleStream.concat(ends(curves), DoubleStream.of(0, leastReach, -leastReach)),
            values.scale.bottom() + 1,
            bottom));
  }

  /** The peak that the point is on or beside; where there is none, the nearest sample. */
  Optional<Sample> at(double x, double y) {
    record Hit(Sample sample, boolean peak, double distance) {}
    List<Hit> hits = new ArrayList<>();
    for (Curve curve : curves) {
      Series series = curve.series();
      int from = series.firstAtOrAfter(axis.timeAt(x - REACH_PIXELS));
      int to = series.firstAtOrAfter(axis.timeAt(x + REACH_PIXELS));
      Series.Extent extent = series.extent(from, to);
      for (double top : new double[] {extent.max(), extent.min()}) {
        int sign = top == extent.max() ? 1 : -1;
        if (extent.hasNumbers()
            && standsOver(top, sign, series, from - 1)
            && standsOver(top, sign, series, to)) {
          hits.add(
              new Hit(
                  curve.sample(series.indexOf(top, from, to)), true, Math.abs(scale.yOf(top) - y)));
        }
      }
      int nearest = series.nearest(axis.timeAt(x));
      if (nearest >= 0) {
        double value = series.value(nearest);
        hits.add(
            new Hit(
                curve.sample(nearest),
                false,
                Math.hypot(
                    axis.xOf(series.timeNs(nearest)) - x,
                    Double.isFinite(value) ? scale.yOf(value) - y : scale.bottom() - scale.top())));
      }
    }
    return hits.stream()
        .min(Comparator.comparing((Hit hit) -> !hit.peak()).thenComparingDouble(Hit::distance))
        .map(Hit::sample);
  }

  /** The first sample in view that has the greatest score, of the finite ones. */
  Optional<Sample> greatest(DoubleUnaryOperator score) {
    Sample best = null;
    double bestScore = Double.NEGATIVE_INFINITY;
    for (Curve curve : curves) {
      Series series = curve.series();
      int from = series.firstAtOrAfter(axis.timeAt(0));
      int to = series.firstAtOrAfter(axis.timeAt(widthPixels));
      Series.Extent extent = series.extent(from, to);
      for (double value : new double[] {extent.max(), extent.min()}) {
        if (extent.hasNumbers() && score.applyAsDouble(value) > bestScore) {
          bestScore = score.applyAsDouble(value);
          best = curve.sample(series.indexOf(value, from, to));
        }
      }
    }
    return Optional.ofNullable(best);
  }

  private boolean standsOver(double top, int sign, Series series, int index) {
    return index >= 0
        && index < series.size()
        && Double.isFinite(series.value(index))
        && sign * (scale.yOf(series.value(index)) - scale.yOf(top)) >= PEAK_PIXELS;
  }

  private static DoubleStream ends(List<Curve> curves) {
    return curves.stream()
        .flatMap(curve -> curve.columns().stream())
        .flatMapToDouble(column -> DoubleStream.of(column.extent().min(), column.extent().max()));
  }
}

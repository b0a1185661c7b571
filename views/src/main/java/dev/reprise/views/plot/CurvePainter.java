package dev.reprise.views.plot;

import dev.reprise.views.theme.Palette;
import dev.reprise.views.theme.Typeface;
import dev.reprise.views.timeline.Ruler;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.IntStream;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import javafx.scene.text.TextAlignment;

/** Draws into one strip, whose left edge is x 0. */
record CurvePainter(
    GraphicsContext graphics, Palette palette, ValueScale scale, double widthPixels) {
  private static final double LEAST_TICK_PIXELS = 22;
  private static final int MOST_SEPARATE_DOTS = 32;
  private static final double LEAST_DOT_SPACING_PIXELS = 12;

  void grid() {
    graphics.setFont(Typeface.SMALL.font());
    graphics.setTextAlign(TextAlignment.RIGHT);
    for (BigDecimal tick : scale.ticks(LEAST_TICK_PIXELS)) {
      double y = Math.floor(scale.yOf(tick.doubleValue()));
      graphics.setFill(Palette.faded(palette.border(), 0.6));
      graphics.fillRect(0, y, widthPixels, 1);
      graphics.setFill(palette.mutedText());
      graphics.fillText(Typeface.SMALL.fit(scale.label(tick), Drawing.LABEL_PIXELS - 8), -5, y);
    }
    graphics.setTextAlign(TextAlignment.LEFT);
  }

  void ruler(List<Ruler.Tick> ticks, double top) {
    graphics.setFont(Typeface.SMALL.font());
    graphics.setFill(palette.border());
    graphics.fillRect(-Drawing.LABEL_PIXELS, top, Drawing.LABEL_PIXELS + widthPixels, 1);
    graphics.setFill(palette.mutedText());
    for (Ruler.Tick tick : ticks) {
      double x = Math.floor(tick.x());
      graphics.fillRect(x, top, 1, 4);
      if (x + 3 + Typeface.SMALL.width(tick.label()) <= widthPixels) {
        graphics.fillText(tick.label(), x + 3, top + Drawing.RULER_PIXELS / 2.0);
      }
    }
  }

  /** In the strip's top left corner. */
  void caption(String text) {
    graphics.setFont(Typeface.SMALL.font());
    graphics.setFill(Palette.faded(palette.background(), 0.8));
    graphics.fillRect(17, scale.top() + 1, Typeface.SMALL.width(text) + 6, 14);
    graphics.setFill(palette.mutedText());
    graphics.fillText(text, 20, scale.top() + 8);
  }

  void band(Band band, List<Column> baseline) {
    int count = baseline.size();
    double[] xs = new double[2 * count];
    double[] ys = new double[2 * count];
    for (int i = 0; i < count; i++) {
      double half = band.halfWidth(baseline.get(i).extent());
      xs[i] = Math.clamp(baseline.get(i).x(), -1, widthPixels + 1);
      xs[2 * count - 1 - i] = xs[i];
      ys[i] = scale.yOf(half);
      ys[2 * count - 1 - i] = scale.yOf(-half);
    }
    graphics.setFill(Palette.faded(palette.tolerated(), 0.2));
    graphics.fillPolygon(xs, ys, xs.length);
  }

  /**
   * The line breaks at a column that holds something other than a number, and where an angle wraps.
   */
  void curve(Strip.Curve curve, Pen pen) {
    Series series = curve.series();
    List<Column> columns = curve.columns();
    Color colour = pen.colour();
    double lineWidth = pen.widthPixels();
    double longestStep = curve.line().isAngle() ? Math.PI : Double.POSITIVE_INFINITY;
    graphics.setStroke(colour);
    graphics.setLineWidth(lineWidth);
    boolean dotted = columns.size() * LEAST_DOT_SPACING_PIXELS < widthPixels;
    Column before = null;
    // The words would run into one another, so only a lone mark gets one.
    boolean named =
        columns.stream()
                .filter(column -> (column.extent().specialValues() & ~Series.ABSENT) != 0)
                .count()
            == 1;
    for (Column column : columns) {
      Series.Extent extent = column.extent();
      boolean whole = extent.specialValues() == 0;
      boolean inView = column.x() >= 0 && column.x() <= widthPixels;
      if (whole
          && before != null
          && Math.abs(series.value(column.from()) - series.value(before.to() - 1)) <= longestStep) {
        join(
            before.x(),
            scale.yOf(series.value(before.to() - 1)),
            column.x(),
            scale.yOf(series.value(column.from())));
      }
      double side = dotted ? lineWidth + 2 : lineWidth;
      graphics.setFill(colour);
      if (inView && whole && extent.max() - extent.min() > longestStep && isSparse(column)) {
        IntStream.range(column.from(), column.to())
            .forEach(index -> bar(column.x(), series.value(index), series.value(index), side));
      } else if (inView && extent.hasNumbers()) {
        bar(column.x(), extent.min(), extent.max(), side);
      }
      if (inView && !whole) {
        mark(column, colour, named);
      }
      before = whole ? column : null;
    }
  }

  private static boolean isSparse(Column column) {
    return column.to() - column.from() <= MOST_SEPARATE_DOTS;
  }

  private void bar(double x, double min, double max, double side) {
    double top = scale.yOf(max);
    graphics.fillRect(x - side / 2, top - side / 2, side, scale.yOf(min) - top + side);
  }

  /** Cut to the view, since a neighbour can lie billions of pixels away. */
  private void join(double fromX, double fromY, double toX, double toY) {
    double slope = toX > fromX ? (toY - fromY) / (toX - fromX) : 0;
    double left = Math.max(fromX, 0);
    double right = Math.min(toX, widthPixels);
    if (left <= right) {
      graphics.strokeLine(left, fromY + (left - fromX) * slope, right, toY - (toX - right) * slope);
    }
  }

  /** A stripe with a sign. */
  private void mark(Column column, Color colour, boolean named) {
    int specialValues = column.extent().specialValues();
    if (specialValues == Series.ABSENT) {
      graphics.setFill(palette.unpaired());
      graphics.fillRect(column.x() - 1, scale.bottom() - 5, 2, 5);
      return;
    }
    graphics.setFill(Palette.faded(colour, 0.3));
    graphics.fillRect(column.x() - 0.5, scale.top(), 1, scale.bottom() - scale.top());
    boolean nan = (specialValues & Series.NAN) != 0;
    boolean above = nan || (specialValues & Series.PLUS_INFINITY) != 0;
    double y = above ? scale.top() + 8 : scale.bottom() - 7;
    graphics.setFill(colour);
    graphics.setTextAlign(TextAlignment.CENTER);
    graphics.fillText(nan ? "×" : above ? "▲" : "▼", column.x(), y);
    graphics.setTextAlign(TextAlignment.LEFT);
    if (named) {
      graphics.fillText(nan ? "NaN" : above ? "inf" : "-inf", column.x() + 7, y);
    }
  }
}

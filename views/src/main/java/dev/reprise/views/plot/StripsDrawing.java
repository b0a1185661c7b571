package dev.reprise.views.plot;

import dev.reprise.views.theme.Palette;
import java.util.List;
import java.util.Optional;
import javafx.scene.canvas.GraphicsContext;
import org.jspecify.annotations.Nullable;

/** Values over time or over an index, their differences below them, and the ruler. */
final class StripsDrawing implements Drawing {
  private static final double VALUES_SHARE = 0.6;

  private final PlotViewModel model;
  private final Chart chart;
  private final double widthPixels;
  private final double bottom;
  private final Strip values;
  private final @Nullable Strip differences;
  private final @Nullable Band band;

  StripsDrawing(PlotViewModel model, Chart chart, double widthPixels, double heightPixels) {
    this.model = model;
    this.chart = chart;
    this.widthPixels = widthPixels;
    List<Line> lines = chart.shownLines();
    boolean compared = lines.stream().anyMatch(line -> line.curves().difference().size() > 0);
    bottom = heightPixels - RULER_PIXELS;
    values =
        Strip.ofValues(
            lines,
            chart.axis().axis(widthPixels),
            widthPixels,
            compared ? Math.floor(bottom * VALUES_SHARE) : bottom);
    Band shown = model.band(chart).orElse(null);
    band = shown;
    double reach =
        shown == null
            ? 0
            : values.curves().getFirst().columns().stream()
                .mapToDouble(column -> shown.halfWidth(column.extent()))
                .max()
                .orElse(0);
    differences = compared ? Strip.ofDifferences(values, reach, bottom) : null;
  }

  Strip values() {
    return values;
  }

  Optional<Strip> differences() {
    return Optional.ofNullable(differences);
  }

  @Override
  public Optional<Sample> at(double x, double y) {
    return (differences != null && y > values.scale().bottom() ? differences : values).at(x, y);
  }

  @Override
  public void paint(GraphicsContext graphics, Palette colours) {
    CurvePainter painter = new CurvePainter(graphics, colours, values.scale(), widthPixels);
    painter.ruler(chart.axis().ticks(widthPixels), bottom);
    painter.grid();
    for (Strip.Curve curve : values.curves()) {
      painter.curve(curve, Pen.of(chart, curve.line(), curve.side(), colours));
    }
    if (differences != null) {
      paintDifferences(graphics, colours, differences);
    }
    graphics.setFill(colours.accent());
    model.cursor().position(chart).stream()
        .mapToDouble(values.axis()::xOf)
        .filter(x -> x >= 0 && x <= widthPixels)
        .map(Math::floor)
        .forEach(
            x -> {
              graphics.fillRect(x, 0, 1, bottom);
              graphics.fillPolygon(new double[] {x - 4, x + 5, x + 0.5}, new double[] {0, 0, 6}, 3);
            });
  }

  private void paintDifferences(GraphicsContext graphics, Palette colours, Strip strip) {
    CurvePainter painter = new CurvePainter(graphics, colours, strip.scale(), widthPixels);
    graphics.setFill(colours.border());
    graphics.fillRect(-LABEL_PIXELS, values.scale().bottom(), LABEL_PIXELS + widthPixels, 1);
    painter.grid();
    if (band != null) {
      painter.band(band, values.curves().getFirst().columns());
    }
    List<Line> lines = chart.lines();
    for (Strip.Curve curve : strip.curves()) {
      painter.curve(
          curve,
          new Pen(
              lines.size() == 1
                  ? colours.text()
                  : Pen.colourOf(lines.indexOf(curve.line()), colours),
              1.25));
    }
    painter.caption("candidate − baseline");
  }
}

package dev.reprise.views.plot;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.views.theme.Palette;
import dev.reprise.views.timeline.Ruler;
import dev.reprise.views.timeline.TimeAxis;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.canvas.GraphicsContext;

/**
 * One line against another, over the times in view. Laying it out takes a pass over their samples,
 * so it is kept for as long as {@link #isFor} holds.
 */
final class XyDrawing implements Drawing {
  /** A longer path is drawn as dots, one at most for each cell, so that drawing has a bound. */
  private static final int MAX_JOINED_POINTS = 8000;

  private static final int CELL_PIXELS = 2;

  /**
   * @param points samples that lie a pixel or more apart, with -1 where the path breaks
   */
  private record Trace(XyPath path, int[] points, boolean joined) {}

  private final PlotViewModel model;
  private final Chart chart;
  private final List<XyPath> paths;
  private final double widthPixels;
  private final double heightPixels;
  private final ValueScale across;
  private final ValueScale up;
  private final List<Trace> traces;

  XyDrawing(PlotViewModel model, Chart chart, double widthPixels, double heightPixels) {
    this.model = model;
    this.chart = chart;
    this.widthPixels = widthPixels;
    this.heightPixels = heightPixels;
    paths = paths(widthPixels);
    ValueScale xs =
        ValueScale.spanning(paths.stream().flatMapToDouble(XyPath::xEnds), 0, widthPixels);
    ValueScale ys =
        ValueScale.spanning(
            paths.stream().flatMapToDouble(XyPath::yEnds), 0, heightPixels - RULER_PIXELS);
    double perPixel = Math.max(xs.perPixel(), ys.perPixel());
    boolean toScale = areCoordinates(chart.xyLines()) && Double.isFinite(perPixel);
    across = toScale ? xs.widenedTo(perPixel) : xs;
    up = toScale ? ys.widenedTo(perPixel) : ys;
    traces = paths.stream().map(this::trace).toList();
  }

  boolean isFor(double width, double height) {
    return width == widthPixels && height == heightPixels && paths(width).equals(paths);
  }

  @Override
  public Optional<Sample> at(double x, double y) {
    Sample nearest = null;
    double least = Double.POSITIVE_INFINITY;
    for (Trace trace : traces) {
      for (int index : trace.points()) {
        double distance =
            index < 0
                ? least
                : Math.hypot(xOf(trace.path(), index) - x, yOf(trace.path(), index) - y);
        if (distance < least) {
          least = distance;
          nearest = new Sample(trace.path().across(), trace.path().side(), index);
        }
      }
    }
    return Optional.ofNullable(nearest);
  }

  @Override
  public void paint(GraphicsContext graphics, Palette colours) {
    CurvePainter painter = new CurvePainter(graphics, colours, up, widthPixels);
    List<Ruler.Tick> ticks =
        across.ticks(80).stream()
            .map(
                tick ->
                    new Ruler.Tick(
                        widthPixels - across.yOf(tick.doubleValue()), across.label(tick)))
            .toList();
    graphics.setFill(Palette.faded(colours.border(), 0.6));
    ticks.forEach(tick -> graphics.fillRect(Math.floor(tick.x()), 0, 1, up.bottom()));
    painter.ruler(ticks, up.bottom());
    painter.grid();
    traces.forEach(trace -> paint(graphics, colours, trace));
    for (XyPath path : paths) {
      Integer index = model.cursor().samples(chart, path.across()).get(path.side());
      if (index != null && index >= path.from() && index < path.to() && isThere(path, index)) {
        graphics.setFill(colours.of(path.side()));
        graphics.setStroke(colours.text());
        graphics.setLineWidth(1.5);
        graphics.fillOval(xOf(path, index) - 5, yOf(path, index) - 5, 10, 10);
        graphics.strokeOval(xOf(path, index) - 5, yOf(path, index) - 5, 10, 10);
      }
    }
    List<Line> lines = chart.xyLines();
    painter.caption(
        "↑ " + chart.nameOf(lines.getLast()) + "   → " + chart.nameOf(lines.getFirst()));
  }

  private void paint(GraphicsContext graphics, Palette colours, Trace trace) {
    XyPath path = trace.path();
    Pen pen = Pen.of(chart, path.across(), path.side(), colours);
    graphics.setFill(pen.colour());
    graphics.setStroke(pen.colour());
    graphics.setLineWidth(pen.widthPixels());
    double side = Math.max(CELL_PIXELS, pen.widthPixels());
    int before = -1;
    for (int index : trace.points()) {
      if (index >= 0 && before >= 0 && trace.joined()) {
        graphics.strokeLine(
            xOf(path, before), yOf(path, before), xOf(path, index), yOf(path, index));
      } else if (index >= 0) {
        graphics.fillRect(xOf(path, index) - side / 2, yOf(path, index) - side / 2, side, side);
      }
      before = index;
    }
  }

  private List<XyPath> paths(double width) {
    TimeAxis axis = chart.axis().axis(width);
    return Stream.of(Side.values())
        .map(side -> XyPath.of(chart.xyLines(), side, axis.timeAt(0), axis.timeAt(width)))
        .toList();
  }

  private Trace trace(XyPath path) {
    IntStream.Builder joined = IntStream.builder();
    IntStream.Builder dots = IntStream.builder();
    BitSet cells = new BitSet();
    int columns = (int) widthPixels / CELL_PIXELS + 1;
    int points = 0;
    int lastCell = -1;
    for (int index = path.from(); index < path.to(); index++) {
      int cell =
          isThere(path, index)
              ? (int) yOf(path, index) / CELL_PIXELS * columns
                  + (int) xOf(path, index) / CELL_PIXELS
              : -1;
      if (cell != lastCell && ++points <= MAX_JOINED_POINTS) {
        joined.add(cell < 0 ? -1 : index);
      }
      if (cell >= 0 && !cells.get(cell)) {
        cells.set(cell);
        dots.add(index);
      }
      lastCell = cell;
    }
    boolean few = points <= MAX_JOINED_POINTS;
    return new Trace(path, (few ? joined : dots).build().toArray(), few);
  }

  /** Members x, y or z of one message have one unit, so a circle must look like one. */
  private static boolean areCoordinates(List<Line> lines) {
    List<String> paths = lines.stream().map(line -> "." + line.own().path()).toList();
    return paths.stream().allMatch(path -> path.matches(".*\\.[xyz]"))
        && paths.stream().map(path -> path.substring(0, path.length() - 1)).distinct().count() == 1;
  }

  private static boolean isThere(XyPath path, int index) {
    return Double.isFinite(path.x(index)) && Double.isFinite(path.y(index));
  }

  private double xOf(XyPath path, int index) {
    return widthPixels - across.yOf(path.x(index));
  }

  private double yOf(XyPath path, int index) {
    return up.yOf(path.y(index));
  }
}

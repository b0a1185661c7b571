package dev.reprise.views.plot;

import dev.reprise.engine.base.text.Seconds;
import dev.reprise.views.theme.PaintedPane;
import dev.reprise.views.theme.Palette;
import dev.reprise.views.theme.Typeface;
import dev.reprise.views.timeline.RoundNumbers;
import dev.reprise.views.timeline.TimeAxis;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import javafx.beans.value.ObservableValue;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.ScrollEvent;

/** One field's values, their difference below them, and the ruler. */
final class TrackCanvas extends PaintedPane {
  static final int LABEL_PIXELS = 64;
  private static final int RULER_PIXELS = 16;
  private static final int LEAST_TICK_PIXELS = 100;
  private static final double VALUES_SHARE = 0.58;
  private static final double KEY_ZOOM = 1.5;
  private static final double KEY_PAN_SHARE = 0.15;
  private static final double WHEEL_PIXELS_PER_DOUBLING = 120;

  private final PlotViewModel model;
  private final Track track;
  private double dragX;

  /**
   * @param changes fires when the picture is out of date
   */
  TrackCanvas(
      PlotViewModel model,
      Track track,
      ObservableValue<Palette> palette,
      ObservableValue<?> changes) {
    super(palette);
    this.model = model;
    this.track = track;
    repaintOn(changes, focusedProperty());
    setFocusTraversable(true);
    setOnMousePressed(
        press -> {
          requestFocus();
          dragX = press.getX();
          // The scroll pane around it would take the keyboard.
          press.consume();
        });
    setOnMouseDragged(
        drag -> {
          if (!drag.isStillSincePress()) {
            model.pan(dragX - drag.getX(), plotPixels());
            dragX = drag.getX();
          }
        });
    setOnMouseClicked(
        click -> {
          if (click.isStillSincePress()) {
            model.select(
                track.field(), model.axis(plotPixels()).timeAt(click.getX() - LABEL_PIXELS));
          }
        });
    setOnScroll(this::scroll);
    setOnKeyPressed(this::handleKey);
  }

  @Override
  protected void paint(GraphicsContext graphics, Palette colours) {
    Curves curves = track.curvesProperty().get();
    graphics.setFont(Typeface.PLAIN.font());
    graphics.setFill(colours.mutedText());
    graphics.fillText(track.remarkProperty().get(), 12, 20);
    if (isFocused()) {
      graphics.setFill(colours.accent());
      graphics.fillRect(0, 0, 2, getHeight());
    }
    if (curves.equals(Curves.NONE)) {
      return;
    }
    TimeAxis axis = model.axis(plotPixels());
    double bottom = getHeight() - RULER_PIXELS;
    double split = curves.difference().size() > 0 ? Math.floor(bottom * VALUES_SHARE) : bottom;
    graphics.translate(LABEL_PIXELS, 0);
    List<Column> baseline = Column.of(curves.baseline(), axis, plotPixels());
    List<Column> candidate = Column.of(curves.candidate(), axis, plotPixels());
    CurvePainter values =
        new CurvePainter(
            graphics,
            colours,
            ValueScale.spanning(DoubleStream.concat(ends(baseline), ends(candidate)), 0, split),
            plotPixels());
    ruler(graphics, colours, axis, bottom);
    values.grid(LABEL_PIXELS);
    // The wider line shows on both sides of the other where they are equal.
    values.curve(
        curves.baseline(),
        baseline,
        Palette.faded(colours.baseline(), candidate.isEmpty() ? 1 : 0.7),
        candidate.isEmpty() ? 1.5 : 3.5);
    values.curve(curves.candidate(), candidate, colours.candidate(), 1.25);
    if (split < bottom) {
      difference(graphics, colours, axis, baseline, split);
    }
    graphics.setFill(colours.accent());
    model.cursorNs().stream()
        .mapToDouble(axis::xOf)
        .filter(x -> x >= 0 && x <= plotPixels())
        .forEach(x -> graphics.fillRect(Math.floor(x), 0, 1, bottom));
  }

  private void difference(
      GraphicsContext graphics, Palette colours, TimeAxis axis, List<Column> baseline, double top) {
    Series series = track.curvesProperty().get().difference();
    List<Column> columns = Column.of(series, axis, plotPixels());
    Optional<Band> band = Band.of(model.rule(track.field()));
    double widest =
        band.stream()
            .flatMapToDouble(
                shown -> baseline.stream().mapToDouble(column -> shown.halfWidth(column.extent())))
            .max()
            .orElse(0);
    CurvePainter painter =
        new CurvePainter(
            graphics,
            colours,
            ValueScale.spanning(
                DoubleStream.concat(ends(columns), DoubleStream.of(0, widest, -widest)),
                top + 1,
                getHeight() - RULER_PIXELS),
            plotPixels());
    graphics.setFill(colours.border());
    graphics.fillRect(-LABEL_PIXELS, top, getWidth(), 1);
    painter.grid(LABEL_PIXELS);
    band.ifPresent(shown -> painter.band(shown, baseline));
    painter.curve(series, columns, colours.text(), 1.25);
  }

  private void ruler(GraphicsContext graphics, Palette colours, TimeAxis axis, double top) {
    graphics.setFont(Typeface.SMALL.font());
    graphics.setFill(colours.border());
    graphics.fillRect(-LABEL_PIXELS, top, getWidth(), 1);
    graphics.setFill(colours.mutedText());
    BigDecimal originNs = BigDecimal.valueOf(model.originNs());
    for (BigDecimal sinceNs :
        RoundNumbers.between(
            BigDecimal.valueOf(axis.timeAt(0)).subtract(originNs),
            BigDecimal.valueOf(axis.timeAt(plotPixels())).subtract(originNs),
            Math.max(1, axis.nsPerPixel() * LEAST_TICK_PIXELS))) {
      double x = Math.floor(axis.xOf(sinceNs.add(originNs).longValue()));
      graphics.fillRect(x, top, 1, 4);
      String label = Seconds.text(sinceNs.longValue()) + " s";
      if (x + 3 + Typeface.PLAIN.width(label) <= plotPixels()) {
        graphics.fillText(label, x + 3, top + RULER_PIXELS / 2.0);
      }
    }
  }

  private static DoubleStream ends(List<Column> columns) {
    return columns.stream()
        .flatMapToDouble(column -> DoubleStream.of(column.extent().min(), column.extent().max()));
  }

  /** A plain wheel is left to scroll the list of plots. */
  private void scroll(ScrollEvent wheel) {
    if (wheel.isShortcutDown()) {
      model.zoom(
          Math.pow(2, wheel.getDeltaY() / WHEEL_PIXELS_PER_DOUBLING),
          wheel.getX() - LABEL_PIXELS,
          plotPixels());
      wheel.consume();
    } else if (wheel.getDeltaX() != 0) {
      model.pan(-wheel.getDeltaX(), plotPixels());
      wheel.consume();
    }
  }

  private void handleKey(KeyEvent key) {
    if (key.isShortcutDown() || key.isAltDown()) {
      return;
    }
    double width = plotPixels();
    double anchor =
        model.cursorNs().stream()
            .mapToDouble(model.axis(width)::xOf)
            .filter(x -> x >= 0 && x <= width)
            .findFirst()
            .orElse(width / 2);
    switch (key.getCode()) {
      case W -> model.zoom(KEY_ZOOM, anchor, width);
      case S -> model.zoom(1 / KEY_ZOOM, anchor, width);
      case A -> model.pan(-KEY_PAN_SHARE * width, width);
      case D -> model.pan(KEY_PAN_SHARE * width, width);
      case F -> model.fit();
      case LEFT, COMMA -> model.step(track.field(), -1);
      case RIGHT, PERIOD -> model.step(track.field(), 1);
      default -> {
        return;
      }
    }
    key.consume();
  }

  private double plotPixels() {
    return Math.max(1, getWidth() - LABEL_PIXELS);
  }
}

package dev.reprise.editor.view;

import static java.util.stream.Collectors.joining;

import dev.reprise.editor.model.FieldRef;
import dev.reprise.editor.model.PlotColumns;
import dev.reprise.editor.model.ToleranceViewModel;
import dev.reprise.engine.base.text.Decimals;
import dev.reprise.engine.base.text.Units;
import dev.reprise.engine.check.cached.ErrorSeries;
import dev.reprise.engine.compare.metric.Bound;
import dev.reprise.engine.compare.metric.Rule;
import dev.reprise.engine.compare.metric.TrajectoryMetric;
import dev.reprise.views.model.Wording;
import dev.reprise.views.theme.Controls;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.function.ObjLongConsumer;
import java.util.stream.IntStream;
import javafx.scene.AccessibleRole;
import javafx.scene.Cursor;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import javafx.scene.shape.Rectangle;
import javafx.scene.text.Font;
import javafx.scene.text.TextAlignment;

/**
 * The selected field's error over time, with its bound as a line that the mouse and the arrow keys
 * move.
 */
final class ErrorPlot extends Region {
  private static final double SIDE_PIXELS = 10;
  private static final double TOP_PIXELS = 24;
  private static final double BOTTOM_PIXELS = 18;
  private static final double GRAB_PIXELS = 8;
  private static final double HEADROOM = 1.25;
  private static final MathContext BOUND_DIGITS = new MathContext(3);

  private final ToleranceViewModel model;
  private final ObjLongConsumer<FieldRef> showFrame;
  private final Canvas canvas = new Canvas();
  private final Rectangle passing = swatch("passing-ink");
  private final Rectangle failing = swatch("failing-ink");
  private final Rectangle muted = swatch("muted-ink");
  private final Rectangle line = swatch("line-ink");

  /** The value at the upper edge. It stays put while the line moves. */
  private double ceiling = 1;

  private boolean moving;

  ErrorPlot(ToleranceViewModel model, ObjLongConsumer<FieldRef> showFrame) {
    this.showFrame = showFrame;
    this.model = model;
    setId("tolerance-plot");
    getStyleClass().add("error-plot");
    setMinHeight(70);
    setPrefHeight(110);
    setFocusTraversable(true);
    setAccessibleRole(AccessibleRole.SLIDER);
    setAccessibleText(
        "Error over time. Up and Down move the threshold, and Enter goes to the worst frame");
    canvas.setManaged(false);
    getChildren().add(canvas);
    model.seriesProperty().addListener((_, _, _) -> requestLayout());
    model.rule().ruleProperty().addListener((_, _, _) -> requestLayout());
    setOnMouseMoved(mouse -> setCursor(isOnLine(mouse) ? Cursor.V_RESIZE : Cursor.DEFAULT));
    setOnMousePressed(
        mouse -> {
          requestFocus();
          moving = isOnLine(mouse);
        });
    setOnMouseDragged(
        mouse -> {
          if (moving) {
            moveTo(Math.min(ceiling, (yOf(0) - mouse.getY()) / plotHeight() * ceiling));
          }
        });
    setOnMouseReleased(_ -> endMove());
    setOnMouseClicked(
        mouse -> {
          double width = Math.max(1, getWidth() - 2 * SIDE_PIXELS);
          double x = mouse.getX() - SIDE_PIXELS;
          if (mouse.isStillSincePress()) {
            showWorst((x - GRAB_PIXELS) / width, (x + GRAB_PIXELS) / width);
          }
        });
    setOnKeyPressed(this::handleKey);
    setOnKeyReleased(_ -> endMove());
    Controls.copyWithKeys(this, this::table);
  }

  double yOf(double value) {
    return TOP_PIXELS + plotHeight() * (1 - Math.min(1, value / ceiling));
  }

  @Override
  protected void layoutChildren() {
    canvas.setWidth(getWidth());
    canvas.setHeight(getHeight());
    GraphicsContext graphics = canvas.getGraphicsContext2D();
    graphics.clearRect(0, 0, getWidth(), getHeight());
    graphics.setFont(Font.font(11));
    graphics.setFill(muted.getFill());
    graphics.setTextAlign(TextAlignment.LEFT);
    ErrorSeries series = model.seriesProperty().get();
    Rule rule = model.rule().ruleProperty().get();
    if (series == null || rule == null || series.values().length == 0) {
      graphics.fillText(
          series == null || rule == null
              ? "Error over time"
              : "This field has no numeric error to plot",
          SIDE_PIXELS,
          14);
      return;
    }
    PlotColumns columns = PlotColumns.of(series, (int) Math.max(1, getWidth() - 2 * SIDE_PIXELS));
    if (!moving) {
      ceiling = ceiling(columns, rule);
    }
    String unit = series.rule().metric().bound().map(Bound::unit).orElse("");
    graphics.fillText(
        series.rule().metric().spelling()
            + ", 0 to "
            + Decimals.rounded(ceiling)
            + (unit.isEmpty() ? "" : " " + unit)
            + (columns.incomparable().isEmpty() ? "" : "   ▼ incomparable"),
        SIDE_PIXELS,
        13);
    graphics.fillText(
        Units.count(series.values().length, "frame")
            + " over "
            + Wording.duration(columns.spanNs()),
        SIDE_PIXELS,
        getHeight() - 4);
    graphics.fillRect(SIDE_PIXELS, Math.rint(yOf(0)), columns.least().length, 0.5);
    double ofRun = series.ofRun();
    // A bound on the whole run is not one on each frame.
    paintColumns(graphics, columns, rule.passes(ofRun) ? Rule.IGNORE : rule);
    if (Double.isFinite(ofRun) && series.rule().metric() instanceof TrajectoryMetric metric) {
      graphics.setFill((rule.passes(ofRun) ? passing : failing).getFill());
      for (int x = 0; x < columns.least().length; x += 8) {
        graphics.fillRect(SIDE_PIXELS + x, Math.rint(yOf(ofRun)), 4, 1);
      }
      graphics.setTextAlign(TextAlignment.RIGHT);
      graphics.fillText(
          "- - " + metric.shared().statistic().spelling() + " " + Decimals.rounded(ofRun),
          getWidth() - SIDE_PIXELS,
          13);
    }
    if (hasLine()) {
      double y = Math.rint(yOf(rule.bound()));
      graphics.setFill(line.getFill());
      graphics.fillRect(SIDE_PIXELS, y - 1, columns.least().length, 2);
      graphics.fillOval(getWidth() - SIDE_PIXELS - 5, y - 5, 10, 10);
      graphics.setTextAlign(TextAlignment.RIGHT);
      graphics.fillText(
          rule.metric().boundKey().orElse("threshold") + " " + Decimals.rounded(rule.bound()),
          getWidth() - SIDE_PIXELS,
          getHeight() - 4);
    }
  }

  /**
   * A score from 0 to 1 shows whole. The strictest bound of any other lies far above its values.
   */
  private double ceiling(PlotColumns columns, Rule rule) {
    double most = model.rule().boundRange().most();
    double greatest = Math.max(columns.peak(), rule.bound() < most ? rule.bound() : 0);
    return most == 1 || greatest == 0
        ? 1
        : Math.min(Math.min(most, Double.MAX_VALUE), HEADROOM * greatest);
  }

  private void paintColumns(GraphicsContext graphics, PlotColumns columns, Rule rule) {
    for (int column = 0; column < columns.least().length; column++) {
      double x = SIDE_PIXELS + column;
      double least = columns.least()[column];
      double greatest = columns.greatest()[column];
      if (!Double.isNaN(least)) {
        graphics.setFill(muted.getFill());
        graphics.fillRect(x, yOf(greatest), 1, yOf(least) - yOf(greatest));
        paintPoint(graphics, x, least, rule);
        paintPoint(graphics, x, greatest, rule);
      }
      if (columns.incomparable().get(column)) {
        graphics.setFill(failing.getFill());
        graphics.fillPolygon(
            new double[] {x - 4, x + 4, x},
            new double[] {TOP_PIXELS - 7, TOP_PIXELS - 7, TOP_PIXELS},
            3);
      }
    }
  }

  /** A dot passes and a cross fails. */
  private void paintPoint(GraphicsContext graphics, double x, double value, Rule rule) {
    double y = yOf(value);
    if (rule.ignores() || rule.passes(value)) {
      graphics.setFill(passing.getFill());
      graphics.fillOval(x - 1.5, y - 1.5, 3, 3);
    } else {
      graphics.setStroke(failing.getFill());
      graphics.strokeLine(x - 2, y - 2, x + 2, y + 2);
      graphics.strokeLine(x - 2, y + 2, x + 2, y - 2);
    }
  }

  private void showWorst(double fromShare, double toShare) {
    ErrorSeries series = model.seriesProperty().get();
    FieldRef ref = model.selectionProperty().get();
    if (series != null && ref != null) {
      PlotColumns.worstFrame(series, fromShare, toShare)
          .ifPresent(frame -> showFrame.accept(ref, frame));
    }
  }

  private void handleKey(KeyEvent key) {
    if (key.getCode() == KeyCode.ENTER) {
      showWorst(0, 1);
      key.consume();
    }
    double share =
        switch (key.getCode()) {
          case UP -> 0.01;
          case DOWN -> -0.01;
          case PAGE_UP -> 0.1;
          case PAGE_DOWN -> -0.1;
          default -> 0;
        };
    Rule rule = model.rule().ruleProperty().get();
    if (share != 0 && rule != null && hasLine()) {
      moving = true;
      moveTo(
          Math.min(rule.bound(), rule.metric().isScore() ? ceiling : Double.MAX_VALUE)
              + share * ceiling);
      key.consume();
    }
  }

  private void moveTo(double bound) {
    double limit = Math.min(model.rule().boundRange().most(), Double.MAX_VALUE / 2);
    model
        .rule()
        .moveThreshold(new BigDecimal(Math.clamp(bound, 0, limit), BOUND_DIGITS).doubleValue());
  }

  private void endMove() {
    moving = false;
    model.endGesture();
    requestLayout();
  }

  private boolean hasLine() {
    ErrorSeries series = model.seriesProperty().get();
    return series != null && series.values().length > 0 && model.rule().takesBound();
  }

  private boolean isOnLine(MouseEvent mouse) {
    Rule rule = model.rule().ruleProperty().get();
    return rule != null && hasLine() && Math.abs(mouse.getY() - yOf(rule.bound())) <= GRAB_PIXELS;
  }

  private double plotHeight() {
    return Math.max(1, getHeight() - TOP_PIXELS - BOTTOM_PIXELS);
  }

  private String table() {
    ErrorSeries series = model.seriesProperty().get();
    return series == null
        ? ""
        : IntStream.range(0, series.values().length)
            .mapToObj(
                i ->
                    series.indexes()[i]
                        + "\t"
                        + series.timesNs()[i]
                        + "\t"
                        + Decimals.compact(series.values()[i]))
            .collect(
                joining("\n", "frame\ttime_ns\t" + series.rule().metric().spelling() + "\n", "\n"));
  }

  /** A shape of no size, through which the stylesheet gives the canvas a colour of the theme. */
  private Rectangle swatch(String styleClass) {
    Rectangle swatch = new Rectangle();
    swatch.getStyleClass().add(styleClass);
    swatch.fillProperty().addListener((_, _, _) -> requestLayout());
    getChildren().add(swatch);
    return swatch;
  }
}

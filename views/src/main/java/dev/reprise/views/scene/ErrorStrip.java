package dev.reprise.views.scene;

import dev.reprise.engine.inspect.trajectory.TrajectoryError;
import dev.reprise.engine.recording.index.Events;
import dev.reprise.views.theme.PaintedPane;
import dev.reprise.views.theme.Palette;
import dev.reprise.views.theme.Typeface;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import javafx.beans.value.ObservableValue;
import javafx.scene.Cursor;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.input.KeyCode;
import javafx.scene.text.TextAlignment;

/** The distance between the compared tracks over time. Pressing in it moves the playhead. */
final class ErrorStrip extends PaintedPane {
  private static final double HEIGHT_PIXELS = 46;
  private static final double LEFT_PIXELS = 56;
  private static final double RIGHT_PIXELS = 12;
  private static final double TOP_PIXELS = 8;
  private static final double BOTTOM_PIXELS = 7;

  private final SceneViewModel model;

  ErrorStrip(SceneViewModel model, ObservableValue<Palette> palette) {
    super(palette);
    this.model = model;
    setId("scene-error");
    setMinHeight(HEIGHT_PIXELS);
    setPrefHeight(HEIGHT_PIXELS);
    setCursor(Cursor.HAND);
    setFocusTraversable(true);
    setAccessibleText("Distance between the trajectories over time. Left and Right move along it");
    repaintOn(model.stateProperty(), focusVisibleProperty());
    setOnMousePressed(mouse -> goTo(mouse.getX()));
    setOnMouseDragged(mouse -> goTo(mouse.getX()));
    setOnKeyPressed(
        key -> {
          if (key.getCode() == KeyCode.LEFT || key.getCode() == KeyCode.RIGHT) {
            int direction = key.getCode() == KeyCode.LEFT ? -1 : 1;
            int from = Math.max(0, model.state().pairIndex());
            model.goToPair(
                error ->
                    Math.clamp(
                        from + direction * Math.ceilDiv(error.pairs().size(), 200),
                        0,
                        error.pairs().size() - 1));
            key.consume();
          }
        });
  }

  @Override
  protected void paint(GraphicsContext graphics, Palette colours) {
    TrajectoryError error = model.state().error();
    int columns = (int) (getWidth() - LEFT_PIXELS - RIGHT_PIXELS) + 1;
    if (error == null || columns < 2) {
      return;
    }
    double base = getHeight() - BOTTOM_PIXELS;
    graphics.setFont(Typeface.SMALL.font());
    graphics.setFill(colours.mutedText());
    graphics.setTextAlign(TextAlignment.RIGHT);
    graphics.fillText(Pen.metres(error.worstMetres()), LEFT_PIXELS - 6, TOP_PIXELS);
    graphics.fillText("0", LEFT_PIXELS - 6, base);
    // The greatest error of each column of pixels, so that no peak is lost.
    double[] greatest = new double[columns];
    Arrays.fill(greatest, -1);
    for (int i = 0; i < error.metres().length; i++) {
      int column = Math.clamp((int) (xOf(error, i) - LEFT_PIXELS), 0, columns - 1);
      greatest[column] = Math.max(greatest[column], error.metres()[i]);
    }
    int[] filled = IntStream.range(0, columns).filter(column -> greatest[column] >= 0).toArray();
    double[] xs = Arrays.stream(filled).mapToDouble(column -> LEFT_PIXELS + column).toArray();
    double[] ys =
        Arrays.stream(filled).mapToDouble(column -> yOf(error, greatest[column])).toArray();
    graphics.setFill(Palette.faded(colours.cause(), 0.14));
    graphics.fillPolygon(
        DoubleStream.concat(Arrays.stream(xs), DoubleStream.of(xs[xs.length - 1], xs[0])).toArray(),
        DoubleStream.concat(Arrays.stream(ys), DoubleStream.of(base, base)).toArray(),
        xs.length + 2);
    graphics.setFill(colours.border());
    graphics.fillRect(LEFT_PIXELS, base, columns, 1);
    graphics.setStroke(colours.cause());
    graphics.strokePolyline(xs, ys, xs.length);
    graphics.setFill(colours.cause());
    graphics.fillOval(xOf(error, error.worst()) - 3, yOf(error, error.worstMetres()) - 3, 6, 6);
    if (error.parting() >= 0) {
      graphics.setStroke(colours.text());
      graphics.strokeOval(
          xOf(error, error.parting()) - 3.5,
          yOf(error, error.metres()[error.parting()]) - 3.5,
          7,
          7);
    }
    playhead(graphics, colours, error);
    if (isFocusVisible()) {
      graphics.setStroke(colours.accent());
      graphics.setLineWidth(2);
      graphics.strokeRect(1, 1, getWidth() - 2, getHeight() - 2);
    }
  }

  private void playhead(GraphicsContext graphics, Palette colours, TrajectoryError error) {
    int now = model.state().pairIndex();
    if (now >= 0) {
      double x = Math.floor(xOf(error, now));
      boolean toTheLeft = x > getWidth() / 2;
      graphics.setFill(colours.text());
      graphics.fillRect(x, 2, 1, getHeight() - 4);
      String text = Pen.metres(error.metres()[now]) + " apart";
      double width = Typeface.SMALL.width(text) + 6;
      double left = toTheLeft ? x - 4 - width : x + 5;
      double y =
          error.metres()[now] > error.worstMetres() / 2
              ? getHeight() - BOTTOM_PIXELS - 8
              : TOP_PIXELS + 2;
      graphics.setFill(Palette.faded(colours.background(), 0.85));
      graphics.fillRoundRect(left, y - 7, width, 14, 4, 4);
      graphics.setFill(colours.text());
      graphics.setTextAlign(TextAlignment.LEFT);
      graphics.fillText(text, left + 3, y);
    }
  }

  private void goTo(double x) {
    model.goToPair(
        error ->
            Events.of(error.pairs().size(), index -> (long) (1000 * xOf(error, index)))
                .nearest((long) (1000 * x)));
  }

  private double xOf(TrajectoryError error, int index) {
    long startNs = error.pairs().getFirst().first().logTimeNs();
    double spanNs = (double) Math.max(1, error.pairs().getLast().first().logTimeNs() - startNs);
    return LEFT_PIXELS
        + (double) (error.pairs().get(index).first().logTimeNs() - startNs)
            / spanNs
            * (getWidth() - LEFT_PIXELS - RIGHT_PIXELS);
  }

  private double yOf(TrajectoryError error, double metres) {
    double share = metres == 0 ? 0 : metres / error.worstMetres();
    return getHeight() - BOTTOM_PIXELS - share * (getHeight() - TOP_PIXELS - BOTTOM_PIXELS);
  }
}

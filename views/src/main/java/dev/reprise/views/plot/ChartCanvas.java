package dev.reprise.views.plot;

import static dev.reprise.views.plot.Drawing.LABEL_PIXELS;

import dev.reprise.views.theme.PaintedPane;
import dev.reprise.views.theme.Palette;
import dev.reprise.views.theme.Typeface;
import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.input.MouseButton;
import javafx.scene.input.ScrollEvent;
import org.jspecify.annotations.Nullable;

/** Paints a chart, and turns the mouse into zooming, panning and selecting. */
final class ChartCanvas extends PaintedPane {
  private static final double WHEEL_PIXELS_PER_DOUBLING = 120;

  private final PlotViewModel model;
  private final Chart chart;
  private @Nullable XyDrawing lastXy;
  private double dragX;

  /**
   * @param changes fires when the picture is out of date
   */
  ChartCanvas(
      PlotViewModel model,
      Chart chart,
      ObservableValue<Palette> palette,
      ObservableValue<?> changes) {
    super(palette);
    this.model = model;
    this.chart = chart;
    repaintOn(changes);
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
          if (!drag.isStillSincePress() && !chart.isXy()) {
            chart.axis().pan(dragX - drag.getX(), plotPixels());
            dragX = drag.getX();
          }
        });
    setOnMouseClicked(
        click -> {
          if (click.isStillSincePress() && click.getButton() == MouseButton.PRIMARY) {
            select(drawing().at(click.getX() - LABEL_PIXELS, click.getY()));
          }
        });
    setOnScroll(this::scroll);
  }

  /** Around the cursor if that is in view, and otherwise the middle. */
  void zoom(double factor) {
    double width = plotPixels();
    double anchor =
        model.cursor().position(chart).stream()
            .mapToDouble(chart.axis().axis(width)::xOf)
            .filter(x -> x >= 0 && x <= width)
            .findFirst()
            .orElse(width / 2);
    chart.axis().zoom(factor, anchor, width);
  }

  void pan(double shareOfWidth) {
    chart.axis().pan(shareOfWidth * plotPixels(), plotPixels());
  }

  /** The highest value in view (1), or the lowest (-1). */
  void selectExtreme(int sign) {
    select(strips().values().greatest(value -> sign * value));
  }

  void selectLargestDifference() {
    select(strips().differences().flatMap(strip -> strip.greatest(Math::abs)));
  }

  @Override
  protected void paint(GraphicsContext graphics, Palette colours) {
    if (chart.lines().isEmpty()) {
      graphics.setFont(Typeface.PLAIN.font());
      graphics.setFill(colours.mutedText());
      graphics.fillText(chart.remark(), 12, 20);
    } else {
      graphics.translate(LABEL_PIXELS, 0);
      drawing().paint(graphics, colours);
    }
  }

  private void select(Optional<Sample> sample) {
    sample.ifPresent(chosen -> model.cursor().select(chart, chosen));
  }

  private Drawing drawing() {
    if (!chart.isXy()) {
      lastXy = null;
      return strips();
    }
    if (lastXy == null || !lastXy.isFor(plotPixels(), getHeight())) {
      lastXy = new XyDrawing(model, chart, plotPixels(), getHeight());
    }
    return lastXy;
  }

  private StripsDrawing strips() {
    return new StripsDrawing(model, chart, plotPixels(), getHeight());
  }

  /** A plain wheel is left to scroll the list of plots. */
  private void scroll(ScrollEvent wheel) {
    double factor = Math.pow(2, wheel.getDeltaY() / WHEEL_PIXELS_PER_DOUBLING);
    if (wheel.isShortcutDown() && chart.isXy()) {
      zoom(factor);
    } else if (wheel.isShortcutDown()) {
      chart.axis().zoom(factor, wheel.getX() - LABEL_PIXELS, plotPixels());
    } else if (wheel.getDeltaX() != 0) {
      chart.axis().pan(-wheel.getDeltaX(), plotPixels());
    } else {
      return;
    }
    wheel.consume();
  }

  private double plotPixels() {
    return Math.max(1, getWidth() - LABEL_PIXELS);
  }
}

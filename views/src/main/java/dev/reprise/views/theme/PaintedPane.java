package dev.reprise.views.theme;

import javafx.beans.value.ObservableValue;
import javafx.geometry.VPos;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.layout.Region;

/** A canvas that fills its place, and is painted at most once a pulse however much changed. */
public abstract class PaintedPane extends Region {
  private final Canvas canvas = new Canvas();
  private final ObservableValue<Palette> palette;
  private boolean stale = true;

  protected PaintedPane(ObservableValue<Palette> palette) {
    this.palette = palette;
    canvas.setManaged(false);
    getChildren().add(canvas);
    repaintOn(palette);
  }

  /** The canvas is blank, and text is centred vertically on its y. */
  protected abstract void paint(GraphicsContext graphics, Palette colours);

  protected final void repaintOn(ObservableValue<?>... values) {
    for (ObservableValue<?> value : values) {
      value.addListener(
          (_, _, _) -> {
            stale = true;
            requestLayout();
          });
    }
  }

  @Override
  protected final void layoutChildren() {
    if (!stale && canvas.getWidth() == getWidth() && canvas.getHeight() == getHeight()) {
      return;
    }
    stale = false;
    canvas.setWidth(getWidth());
    canvas.setHeight(getHeight());
    GraphicsContext graphics = canvas.getGraphicsContext2D();
    graphics.save();
    graphics.setFill(palette.getValue().background());
    graphics.fillRect(0, 0, getWidth(), getHeight());
    graphics.setTextBaseline(VPos.CENTER);
    paint(graphics, palette.getValue());
    graphics.restore();
  }
}

package dev.reprise.views.theme;

import dev.reprise.views.model.Mark;
import javafx.scene.canvas.GraphicsContext;

/** A shape for each mark, so that none is told from another by colour alone. */
public final class Glyphs {
  private Glyphs() {}

  /** Centred on the point, about 12 pixels across. */
  public static void draw(
      GraphicsContext graphics, Palette palette, Mark mark, double x, double y) {
    graphics.save();
    graphics.translate(x, y);
    graphics.setFill(palette.of(mark));
    graphics.setStroke(palette.background());
    graphics.setLineWidth(2);
    switch (mark) {
      case CAUSE -> polygon(graphics, new double[] {0, 6, 0, -6}, new double[] {-6, 0, 6, 0});
      case DOWNSTREAM -> polygon(graphics, new double[] {-4, 5, -4}, new double[] {-5, 0, 5});
      case MISSING -> {
        graphics.setFill(palette.background());
        graphics.fillOval(-6, -6, 12, 12);
        graphics.setStroke(palette.of(mark));
        graphics.strokeOval(-4, -4, 8, 8);
      }
      case TOLERATED ->
          polygon(
              graphics, new double[] {-3.5, 3.5, 3.5, -3.5}, new double[] {-3.5, -3.5, 3.5, 3.5});
      case RETIMED ->
          polygon(
              graphics,
              new double[] {-7, -2, -2, 2, 2, 7, 2, 2, -2, -2},
              new double[] {0, -5, -1.5, -1.5, -5, 0, 5, 1.5, 1.5, 5});
      case LEFT_OUT -> polygon(graphics, new double[] {2, 5, -2, -5}, new double[] {-5, -5, 5, 5});
      case EXTRA ->
          polygon(
              graphics,
              new double[] {-1.5, 1.5, 1.5, 5, 5, 1.5, 1.5, -1.5, -1.5, -5, -5, -1.5},
              new double[] {-5, -5, -1.5, -1.5, 1.5, 1.5, 5, 5, 1.5, 1.5, -1.5, -1.5});
    }
    graphics.restore();
  }

  /** A stretch in which frames were due and none came: a dotted line on a tint. */
  public static void gap(
      GraphicsContext graphics, Palette palette, double x, double y, double width, double height) {
    graphics.setFill(palette.paddingBytes());
    graphics.fillRect(x, y, width, height);
    graphics.setFill(palette.mutedText());
    for (double dot = 1; dot + 2 <= width; dot += 6) {
      graphics.fillRect(x + dot, y + Math.floor(height / 2), 2, 1);
    }
  }

  private static void polygon(GraphicsContext graphics, double[] xs, double[] ys) {
    graphics.strokePolygon(xs, ys, xs.length);
    graphics.fillPolygon(xs, ys, xs.length);
  }
}

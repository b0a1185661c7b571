package dev.reprise.views.picture;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.inspect.picture.Box;
import dev.reprise.views.theme.Palette;
import dev.reprise.views.theme.Typeface;
import javafx.geometry.Rectangle2D;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.image.Image;
import javafx.scene.paint.Color;
import javafx.scene.shape.StrokeLineCap;

/** Draws an image and detection boxes in one panel. */
record ImagePainter(
    GraphicsContext graphics, Palette colours, Viewport viewport, Rectangle2D panel) {
  private static final double DASH_PIXELS = 5;

  /** A larger box is drawn solid, because every dash costs time even out of view. */
  private static final double MAX_BOX_PIXELS = 20_000;

  /** Only the part in view, since zoomed in the whole could be millions of pixels wide. */
  void bitmap(Bitmap bitmap) {
    Rectangle2D shown = viewport.shownIn(panel);
    Image image = bitmap.image();
    double unitsX = bitmap.width() / image.getWidth();
    double unitsY = bitmap.height() / image.getHeight();
    double left = Math.max(0, Math.floor(shown.getMinX() / unitsX));
    double top = Math.max(0, Math.floor(shown.getMinY() / unitsY));
    double width = Math.min(image.getWidth(), Math.ceil(shown.getMaxX() / unitsX)) - left;
    double height = Math.min(image.getHeight(), Math.ceil(shown.getMaxY() / unitsY)) - top;
    double scale = viewport.pixelsPerUnit();
    if (width > 0 && height > 0) {
      graphics.setImageSmoothing(scale * unitsX < 1);
      graphics.drawImage(
          image,
          left,
          top,
          width,
          height,
          viewport.xOf(left * unitsX, panel),
          viewport.yOf(top * unitsY, panel),
          width * unitsX * scale,
          height * unitsY * scale);
    }
  }

  void around(Rectangle2D pixels) {
    double gap = 4;
    graphics.setStroke(Color.WHITE);
    graphics.setLineWidth(1);
    graphics.strokeRect(
        viewport.xOf(pixels.getMinX(), panel) - gap,
        viewport.yOf(pixels.getMinY(), panel) - gap,
        pixels.getWidth() * viewport.pixelsPerUnit() + 2 * gap,
        pixels.getHeight() * viewport.pixelsPerUnit() + 2 * gap);
  }

  void box(Box box, Side side) {
    double width = Math.abs(box.width()) * viewport.pixelsPerUnit();
    double height = Math.abs(box.height()) * viewport.pixelsPerUnit();
    if (!box.isFinite()) {
      return;
    }
    graphics.save();
    graphics.translate(viewport.xOf(box.centreX(), panel), viewport.yOf(box.centreY(), panel));
    graphics.rotate(Math.toDegrees(box.angleRadians()));
    outline(graphics, colours, side, new Rectangle2D(-width / 2, -height / 2, width, height));
    if (!box.label().isEmpty()) {
      double y = side == Side.BASELINE ? -height / 2 - 9 : height / 2 + 9;
      graphics.setFill(colours.of(side));
      graphics.fillRect(-width / 2, y - 7, Typeface.SMALL.width(box.label()) + 6, 14);
      graphics.setFill(colours.background());
      graphics.setFont(Typeface.SMALL.font());
      graphics.fillText(box.label(), -width / 2 + 3, y);
    }
    graphics.restore();
  }

  /** Solid for the baseline and dashed for the candidate, with a halo to stand out on any image. */
  static void outline(GraphicsContext graphics, Palette colours, Side side, Rectangle2D box) {
    graphics.save();
    if (side == Side.CANDIDATE && box.getWidth() + box.getHeight() < MAX_BOX_PIXELS) {
      graphics.setLineCap(StrokeLineCap.BUTT);
      graphics.setLineDashes(DASH_PIXELS, DASH_PIXELS);
    }
    graphics.setStroke(colours.background());
    graphics.setLineWidth(4);
    graphics.strokeRect(box.getMinX(), box.getMinY(), box.getWidth(), box.getHeight());
    graphics.setStroke(colours.of(side));
    graphics.setLineWidth(2);
    graphics.strokeRect(box.getMinX(), box.getMinY(), box.getWidth(), box.getHeight());
    graphics.restore();
  }
}

package dev.reprise.views.picture;

import javafx.geometry.Rectangle2D;

/** Maps a picture's own units to a panel's pixels. The centre is in those units. */
record Viewport(double centreX, double centreY, double pixelsPerUnit) {
  private static final double LEAST_SCALE = 1e-6;
  private static final double GREATEST_SCALE = 1e7;
  private static final double MARGIN_PIXELS = 12;

  Viewport {
    pixelsPerUnit = Math.clamp(pixelsPerUnit, LEAST_SCALE, GREATEST_SCALE);
  }

  static Viewport fitting(Rectangle2D extent, Rectangle2D panel) {
    return new Viewport(
        extent.getMinX() + extent.getWidth() / 2,
        extent.getMinY() + extent.getHeight() / 2,
        Math.min(
            (panel.getWidth() - MARGIN_PIXELS) / extent.getWidth(),
            (panel.getHeight() - MARGIN_PIXELS) / extent.getHeight()));
  }

  double xOf(double x, Rectangle2D panel) {
    return panel.getMinX() + panel.getWidth() / 2 + (x - centreX) * pixelsPerUnit;
  }

  double yOf(double y, Rectangle2D panel) {
    return panel.getMinY() + panel.getHeight() / 2 + (y - centreY) * pixelsPerUnit;
  }

  /** The part of the picture that a panel shows. */
  Rectangle2D shownIn(Rectangle2D panel) {
    double width = panel.getWidth() / pixelsPerUnit;
    double height = panel.getHeight() / pixelsPerUnit;
    return new Rectangle2D(centreX - width / 2, centreY - height / 2, width, height);
  }

  Viewport panned(double rightPixels, double downPixels) {
    return new Viewport(
        centreX - rightPixels / pixelsPerUnit, centreY - downPixels / pixelsPerUnit, pixelsPerUnit);
  }

  /** The point this far from the panel's centre stays where it is. */
  Viewport zoomed(double factor, double rightPixels, double downPixels) {
    Viewport centred = panned(-rightPixels, -downPixels);
    return new Viewport(centred.centreX, centred.centreY, pixelsPerUnit * factor)
        .panned(rightPixels, downPixels);
  }
}

package dev.reprise.views.scene;

import dev.reprise.engine.base.text.Printable;
import dev.reprise.engine.base.text.Units;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.inspect.render.Argb;
import dev.reprise.engine.inspect.render.Projection;
import dev.reprise.engine.inspect.render.Rasterizer;
import dev.reprise.engine.meaning.Pose;
import dev.reprise.engine.meaning.Vector;
import dev.reprise.views.theme.Palette;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import javafx.geometry.Bounds;
import javafx.scene.paint.Color;
import org.jspecify.annotations.Nullable;

/** What the scene's painters draw with: pixels, captions, and the theme's colours. */
final class Pen {
  private static final int MOST_CAPTIONS = 200;
  private static final int MOST_CAPTION_CHARACTERS = 80;

  private static final double SAME_PLACE_PIXELS = 40;

  final Rasterizer raster;
  final Projection projection;
  final Palette palette;
  final List<Caption> captions = new ArrayList<>();

  Pen(Rasterizer raster, Projection projection, Palette palette) {
    this.raster = raster;
    this.projection = projection;
    this.palette = palette;
  }

  static int argb(Color colour) {
    return Argb.of(colour.getRed(), colour.getGreen(), colour.getBlue(), colour.getOpacity());
  }

  static int argb(Color colour, double opacity) {
    return Argb.faded(argb(colour), opacity);
  }

  /** A run's colour, or the one for what is of neither or both. */
  static Color colourOf(@Nullable Side side, Palette palette) {
    return side == null ? palette.mutedText() : palette.of(side);
  }

  /** For a distance, from 0 for none to 1 for the greatest. */
  static Color heat(double share, Palette palette) {
    Color cold = palette.mutedText().interpolate(palette.background(), 0.35);
    return share < 0.5
        ? cold.interpolate(palette.downstream(), 2 * share)
        : palette.downstream().interpolate(palette.cause(), 2 * share - 1);
  }

  /** To three digits, which tells two close distances apart. */
  static String metres(double metres) {
    if (metres >= 0 && metres < 0.1) {
      return Units.metres(metres);
    }
    return String.format(Locale.ROOT, Math.abs(metres) < 10 ? "%.2f m" : "%,.1f m", metres);
  }

  double metresOf(double pixels) {
    return pixels * projection.camera().metresPerPixel();
  }

  void caption(String text, Vector point, Color colour, Caption.Rank rank) {
    caption(text, point, colour, rank, -1);
  }

  void caption(String text, Vector point, Color colour, Caption.Rank rank, int pairIndex) {
    Vector pixel = projection.pixelOf(point);
    if (pixel != null
        && projection.shows(point)
        && (captions.size() < MOST_CAPTIONS || rank == Caption.Rank.FINDING)) {
      String line =
          Printable.line(
              text.length() > MOST_CAPTION_CHARACTERS
                  ? text.substring(0, MOST_CAPTION_CHARACTERS) + "…"
                  : text);
      if (captions.stream()
          .noneMatch(
              other ->
                  other.text().equals(line)
                      && Math.hypot(other.x() - pixel.x(), other.y() - pixel.y())
                          < SAME_PLACE_PIXELS)) {
        captions.add(new Caption(line, pixel.x(), pixel.y(), colour, rank, pairIndex));
      }
    }
  }

  /**
   * How much of what is drawn lies in a part of the picture, by its contrast with the background.
   */
  long inkIn(Bounds part) {
    int background = argb(palette.background());
    long ink = 0;
    for (int y = (int) part.getMinY(); y < (int) part.getMaxY(); y += 2) {
      for (int x = (int) part.getMinX(); x < (int) part.getMaxX(); x += 2) {
        int contrast = Argb.contrast(raster.pixelAt(x, y), background);
        ink += (long) contrast * contrast;
      }
    }
    return ink;
  }

  /** A disc that stands out from whatever it lies on. */
  void dot(Vector point, double diameterPixels, Color colour) {
    raster.disc(point, diameterPixels + 3, argb(palette.background()));
    raster.disc(point, diameterPixels, argb(colour));
  }

  void ring(Vector centre, double radiusPixels, Color colour) {
    Vector right = projection.camera().right().times(metresOf(radiusPixels));
    Vector up = projection.camera().up().times(metresOf(radiusPixels));
    raster.polyline(
        IntStream.rangeClosed(0, 24)
            .mapToObj(
                i ->
                    centre
                        .plus(right.times(Math.cos(i * Math.PI / 12)))
                        .plus(up.times(Math.sin(i * Math.PI / 12))))
            .toList(),
        2,
        argb(colour));
  }

  /** An arrowhead along the pose's x, or a dot if it has no orientation. */
  void pointer(Pose pose, double lengthPixels, Color colour) {
    if (pose.orientation().isZero()) {
      dot(pose.position(), lengthPixels * 0.6, colour);
      return;
    }
    double size = metresOf(lengthPixels);
    Vector tip = pose.apply(new Vector(0.65 * size, 0, 0));
    Vector left = pose.apply(new Vector(-0.35 * size, 0.36 * size, 0));
    Vector right = pose.apply(new Vector(-0.35 * size, -0.36 * size, 0));
    Vector notch = pose.apply(new Vector(-0.1 * size, 0, 0));
    raster.polyline(List.of(tip, left, notch, right, tip), 5, argb(palette.background()));
    for (int i = 0; i <= 4; i++) {
      raster.line(tip, notch.plus(left.minus(notch).times(i / 4.0)), 2, argb(colour));
      raster.line(tip, notch.plus(right.minus(notch).times(i / 4.0)), 2, argb(colour));
    }
  }
}

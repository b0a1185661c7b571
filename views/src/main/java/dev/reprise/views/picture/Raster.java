package dev.reprise.views.picture;

import java.util.Locale;
import java.util.function.IntBinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An image that is read a pixel at a time, straight from its frame.
 *
 * @param channels how many samples each pixel stores
 * @param colours opaque ARGB by x and y; null for one wide channel, which is shown as stretched
 *     grey
 */
record Raster(
    int width,
    int height,
    String encoding,
    int channels,
    Samples samples,
    @Nullable IntBinaryOperator colours) {
  private static final int MAX_SIDE_PIXELS = 1 << 15;
  private static final int MAX_PIXELS = 1 << 25;

  /** The stored values, so that a difference too small to see is still found. */
  interface Samples {
    double at(int x, int y, int channel);
  }

  static void requireDrawable(long width, long height) {
    if (width <= 0 || height <= 0) {
      throw new Undrawable(
          String.format(Locale.ROOT, "The image is empty: %d × %d pixels.", width, height));
    }
    if (width > MAX_SIDE_PIXELS || height > MAX_SIDE_PIXELS || width * height > MAX_PIXELS) {
      throw new Undrawable(
          String.format(
              Locale.ROOT,
              "The image claims %,d × %,d pixels; the limit is %,d in all and %,d a side.",
              width,
              height,
              MAX_PIXELS,
              MAX_SIDE_PIXELS));
    }
  }

  static int rgb(double red, double green, double blue) {
    return 0xff000000 | level(red) << 16 | level(green) << 8 | level(blue);
  }

  static int grey(double level) {
    return rgb(level, level, level);
  }

  String describe() {
    return width + " × " + height + " " + encoding;
  }

  private static int level(double value) {
    return Math.clamp(Math.round(value), 0, 255);
  }
}

package dev.reprise.engine.inspect.picture;

import dev.reprise.engine.base.text.Decimals;
import dev.reprise.engine.meaning.Raster;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.BitSet;
import java.util.Locale;

/**
 * Where two images that lie over one another differ.
 *
 * @param stride the side of a cell, in pixels. A cell is as bright as its worst pixel, so that
 *     scaling down hides none
 * @param worst the greatest finite distance
 * @param xs the columns that have a differing pixel, as {@code ys} are the rows
 */
public record PixelDifference(
    int stride, int columns, float[] worstByCell, int pixels, double worst, BitSet xs, BitSet ys) {
  public static PixelDifference of(Raster recorded, Raster replayed, int stride) {
    int columns = Math.ceilDiv(recorded.width(), stride);
    float[] worstByCell = new float[columns * Math.ceilDiv(recorded.height(), stride)];
    BitSet xs = new BitSet();
    BitSet ys = new BitSet();
    int pixels = 0;
    double worst = 0;
    for (int y = 0; y < recorded.height(); y++) {
      for (int x = 0; x < recorded.width(); x++) {
        double distance = distance(recorded, replayed, x, y);
        if (distance > 0) {
          pixels++;
          xs.set(x);
          ys.set(y);
          worst = Double.isFinite(distance) ? Math.max(worst, distance) : worst;
          int cell = y / stride * columns + x / stride;
          worstByCell[cell] = Math.max(worstByCell[cell], (float) distance);
        }
      }
    }
    return new PixelDifference(stride, columns, worstByCell, pixels, worst, xs, ys);
  }

  /** Black where the images are equal, and from red to yellow as the difference grows. */
  public int colour(int x, int y) {
    double distance = worstByCell[y / stride * columns + x / stride];
    return distance == 0
        ? Raster.grey(0)
        : Raster.rgb(255, 40 + 215 * Math.min(1, distance / worst), 40);
  }

  public String summary() {
    if (pixels == 0) {
      return "no pixel differs";
    }
    return String.format(
            Locale.ROOT, pixels == 1 ? "%,d pixel differs" : "%,d pixels differ", pixels)
        + (worst == 0
            ? ""
            : ", by up to "
                + Decimals.compact(new BigDecimal(worst, new MathContext(5)).doubleValue()));
  }

  /** Infinite where only one of two samples is a finite number. */
  private static double distance(Raster recorded, Raster replayed, int x, int y) {
    double worst = 0;
    for (int channel = 0; channel < recorded.channels(); channel++) {
      double one = recorded.samples().at(x, y, channel);
      double other = replayed.samples().at(x, y, channel);
      if (Double.compare(one, other) != 0) {
        worst =
            Math.max(
                worst,
                Double.isNaN(one - other) ? Double.POSITIVE_INFINITY : Math.abs(one - other));
      }
    }
    return worst;
  }
}

package dev.reprise.views.picture;

import dev.reprise.engine.text.Decimals;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.BitSet;
import java.util.Locale;
import javafx.geometry.Rectangle2D;
import org.jspecify.annotations.Nullable;

/**
 * Where two images differ: black where they are equal, and from red to yellow as they part.
 *
 * @param bitmap null where the images cannot be laid over one another
 * @param bounds around the differing pixels, so that a single one can be found
 */
record ImageDifference(@Nullable Bitmap bitmap, @Nullable Rectangle2D bounds, String summary) {
  static ImageDifference of(Raster recorded, Raster replayed) {
    if (!recorded.describe().equals(replayed.describe())
        || recorded.channels() != replayed.channels()) {
      return new ImageDifference(null, null, "cannot be subtracted from " + replayed.describe());
    }
    int stride = Bitmap.stride(recorded);
    int columns = Math.ceilDiv(recorded.width(), stride);
    float[] worstByCell = new float[columns * Math.ceilDiv(recorded.height(), stride)];
    BitSet xs = new BitSet();
    BitSet ys = new BitSet();
    int count = 0;
    double worst = 0;
    for (int y = 0; y < recorded.height(); y++) {
      for (int x = 0; x < recorded.width(); x++) {
        double distance = distance(recorded, replayed, x, y);
        if (distance > 0) {
          count++;
          xs.set(x);
          ys.set(y);
          worst = Double.isFinite(distance) ? Math.max(worst, distance) : worst;
          int cell = y / stride * columns + x / stride;
          worstByCell[cell] = Math.max(worstByCell[cell], (float) distance);
        }
      }
    }
    double brightest = worst;
    Bitmap bitmap =
        Bitmap.of(
            recorded, (x, y) -> heat(worstByCell[y / stride * columns + x / stride], brightest));
    if (count == 0) {
      return new ImageDifference(bitmap, null, "no pixel differs");
    }
    int left = xs.nextSetBit(0);
    int top = ys.nextSetBit(0);
    return new ImageDifference(
        bitmap,
        new Rectangle2D(left, top, xs.length() - left, ys.length() - top),
        String.format(Locale.ROOT, count == 1 ? "%,d pixel differs" : "%,d pixels differ", count)
            + (worst == 0
                ? ""
                : ", by up to "
                    + Decimals.compact(new BigDecimal(worst, new MathContext(5)).doubleValue())));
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

  private static int heat(double distance, double brightest) {
    return distance == 0
        ? Raster.grey(0)
        : Raster.rgb(255, 40 + 215 * Math.min(1, distance / brightest), 40);
  }
}

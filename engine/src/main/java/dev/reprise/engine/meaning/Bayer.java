package dev.reprise.engine.meaning;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A mosaic with one colour in each pixel. Its samples are the stored ones, so a comparison never
 * sees an interpolated value.
 *
 * @param filters the colours of the top left 2 × 2 pixels, row by row, such as {@code rggb}
 */
record Bayer(Raster.Samples stored, String filters, int width, int height)
    implements Raster.Samples {
  private static final Pattern ENCODING = Pattern.compile("bayer_(rggb|bggr|gbrg|grbg)(?:8|16)");

  /** The samples as they are, unless the text starts with the name of a Bayer encoding. */
  static Raster.Samples over(Raster.Samples stored, String encoding, int width, int height) {
    Matcher name = ENCODING.matcher(encoding);
    return name.lookingAt() ? new Bayer(stored, name.group(1), width, height) : stored;
  }

  @Override
  public double at(int x, int y, int channel) {
    return stored.at(x, y, channel);
  }

  @Override
  public void row(int y, int channel, float[] into) {
    stored.row(y, channel, into);
  }

  /**
   * Red (0), green (1) or blue (2): the pixel's own, or the mean of the neighbours that have it.
   */
  double colour(int x, int y, int colour) {
    char wanted = "rgb".charAt(colour);
    if (filterAt(x, y) == wanted) {
      return stored.at(x, y, 0);
    }
    double sum = 0;
    int count = 0;
    for (int row = Math.max(0, y - 1); row <= Math.min(height - 1, y + 1); row++) {
      for (int column = Math.max(0, x - 1); column <= Math.min(width - 1, x + 1); column++) {
        if (filterAt(column, row) == wanted) {
          sum += stored.at(column, row, 0);
          count++;
        }
      }
    }
    return count == 0 ? stored.at(x, y, 0) : sum / count;
  }

  private char filterAt(int x, int y) {
    return filters.charAt((y & 1) * 2 + (x & 1));
  }
}

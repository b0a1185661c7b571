package dev.reprise.engine.inspect.render;

/** Colours as alpha, red, green and blue in one int. */
public final class Argb {
  private Argb() {}

  public static int of(double red, double green, double blue, double opacity) {
    return level(opacity) << 24 | level(red) << 16 | level(green) << 8 | level(blue);
  }

  public static int faded(int colour, double opacity) {
    return (int) ((colour >>> 24) * opacity) << 24 | (colour & 0xFFFFFF);
  }

  /** The sum of the differences in red, green and blue. */
  public static int contrast(int one, int other) {
    int sum = 0;
    for (int shift = 0; shift < 24; shift += 8) {
      sum += Math.abs((one >> shift & 0xFF) - (other >> shift & 0xFF));
    }
    return sum;
  }

  /** An opaque colour, so far from one towards the other. */
  public static int mix(int from, int to, double share) {
    return over(from, to, (int) (256 * Math.clamp(share, 0, 1)));
  }

  /**
   * @param weight of the upper colour, from 0 to 256
   */
  static int over(int lower, int upper, int weight) {
    int redBlue = ((upper & 0xFF00FF) * weight + (lower & 0xFF00FF) * (256 - weight)) >>> 8;
    int green = ((upper & 0xFF00) * weight + (lower & 0xFF00) * (256 - weight)) >>> 8;
    return 0xFF000000 | (redBlue & 0xFF00FF) | (green & 0xFF00);
  }

  static int weightOf(int colour) {
    return (colour >>> 24) + (colour >>> 31);
  }

  private static int level(double share) {
    return Math.clamp(Math.round(255 * share), 0, 255);
  }
}

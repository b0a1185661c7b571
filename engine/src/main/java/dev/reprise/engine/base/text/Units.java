package dev.reprise.engine.base.text;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** Sizes for people: two digits, or the whole number, in the unit that needs the fewest zeros. */
public final class Units {
  private static final MathContext TWO_DIGITS = new MathContext(2);

  private Units() {}

  public static String metres(double metres) {
    if (metres >= 0.1 || metres < 1e-5) {
      return digits(metres) + " m";
    }
    return metres >= 0.01 ? digits(metres * 100) + " cm" : digits(metres * 1000) + " mm";
  }

  public static String degrees(double radians) {
    String degrees = digits(Math.toDegrees(radians));
    return degrees + (degrees.equals("1") ? " degree" : " degrees");
  }

  public static String seconds(double seconds) {
    if (seconds >= 1) {
      return digits(seconds) + " s";
    }
    if (seconds >= 1e-3) {
      return digits(seconds * 1e3) + " ms";
    }
    return seconds >= 1e-6 ? digits(seconds * 1e6) + " µs" : digits(seconds * 1e9) + " ns";
  }

  /** With a comma between thousands. */
  public static String count(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  /** Such as "1 frame" or "1,200 frames". */
  public static String count(long count, String noun) {
    return count(count) + " " + noun + (count == 1 ? "" : "s");
  }

  private static String digits(double size) {
    if (size >= 100 && size < 1e15) {
      return count(Math.round(size));
    }
    return Decimals.compact(
        Double.isFinite(size) ? new BigDecimal(size, TWO_DIGITS).doubleValue() : size);
  }
}

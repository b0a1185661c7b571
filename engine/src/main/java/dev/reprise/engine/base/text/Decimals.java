package dev.reprise.engine.base.text;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.regex.Pattern;

/** Floats as text: the shortest that reads back exactly, or rounded for people. */
public final class Decimals {
  private static final Pattern NUMBER =
      Pattern.compile("-?\\d{1,40}(\\.\\d{1,40})?([eE][-+]?\\d{1,3})?");

  private Decimals() {}

  /** With no exponent and no ".0", as verdict lines have them. */
  public static String plain(double value) {
    return Double.isFinite(value)
        ? new BigDecimal(Double.toString(value)).stripTrailingZeros().toPlainString()
        : (value > 0 ? "inf" : "NaN");
  }

  /** As {@link #plain}, but with an exponent for very large and very small numbers. */
  public static String compact(double value) {
    double size = Math.abs(value);
    return !Double.isFinite(value) || size == 0 || (size >= 1e-6 && size < 1e15)
        ? plain(value)
        : Double.toString(value).replace('E', 'e');
  }

  /**
   * A value that is shown beside another: to four digits, or as many more as give two digits of
   * their difference.
   */
  public static String apartFrom(double value, double other) {
    return Double.isFinite(other) ? apartFrom(compact(value), compact(other)) : rounded(value);
  }

  /**
   * The same for values as text. All but a pair of numbers stay as they are, and so do integers.
   */
  public static String apartFrom(String value, String other) {
    if (!value.contains(".")
        || !NUMBER.matcher(value).matches()
        || !NUMBER.matcher(other).matches()) {
      return value;
    }
    BigDecimal exact = new BigDecimal(value);
    BigDecimal difference = exact.subtract(new BigDecimal(other));
    int places = Math.max(0, Math.max(placesFor(4, exact), placesFor(2, difference)));
    return difference.signum() == 0 || places >= exact.scale()
        ? value
        : compact(exact.setScale(places, RoundingMode.HALF_EVEN).doubleValue());
  }

  /** How many decimal places show so many digits of the number. */
  private static int placesFor(int digits, BigDecimal number) {
    return digits - number.precision() + number.scale();
  }

  /** The decimal that a float32 prints as: 0.05, where a cast gives 0.0500000007. */
  public static double widen(float value) {
    return Double.parseDouble(Float.toString(value));
  }

  /** To four digits, for summaries. */
  public static String rounded(double value) {
    return compact(
        Double.isFinite(value) ? new BigDecimal(value, new MathContext(4)).doubleValue() : value);
  }
}

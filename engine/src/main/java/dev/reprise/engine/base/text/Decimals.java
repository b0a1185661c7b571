package dev.reprise.engine.base.text;

import java.math.BigDecimal;
import java.math.MathContext;

/** Floats as the shortest decimals that read back exactly. */
public final class Decimals {
  private Decimals() {}

  /** With no exponent and no ".0", as verdict lines have them. */
  public static String plain(double value) {
    return Double.isFinite(value)
        ? new BigDecimal(Double.toString(value)).stripTrailingZeros().toPlainString()
        : (value > 0 ? "inf" : "NaN");
  }

  /** The same, but with an exponent where that saves many zeros. */
  public static String compact(double value) {
    double size = Math.abs(value);
    return !Double.isFinite(value) || size == 0 || (size >= 1e-6 && size < 1e15)
        ? plain(value)
        : Double.toString(value).replace('E', 'e');
  }

  /** To four digits, for summaries. */
  public static String rounded(double value) {
    return compact(
        Double.isFinite(value) ? new BigDecimal(value, new MathContext(4)).doubleValue() : value);
  }
}

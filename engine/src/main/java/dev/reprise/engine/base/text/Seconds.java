package dev.reprise.engine.base.text;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** Nanoseconds as seconds, exactly and with no needless digit. */
public final class Seconds {
  private Seconds() {}

  public static String text(long nanoseconds) {
    return BigDecimal.valueOf(nanoseconds, 9).stripTrailingZeros().toPlainString();
  }

  /** For people: cut to milliseconds, or to three digits where that keeps more. */
  public static String brief(long nanoseconds) {
    BigDecimal exact = BigDecimal.valueOf(nanoseconds, 9);
    return exact
        .setScale(Math.max(3, 12 - exact.precision()), RoundingMode.DOWN)
        .stripTrailingZeros()
        .toPlainString();
  }

  /** For a log time, which MCAP stores without a sign. */
  public static String ofUnsigned(long nanoseconds) {
    return new BigDecimal(Long.toUnsignedString(nanoseconds))
        .movePointLeft(9)
        .stripTrailingZeros()
        .toPlainString();
  }
}

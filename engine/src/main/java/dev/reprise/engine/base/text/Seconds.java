package dev.reprise.engine.base.text;

import java.math.BigDecimal;

/** Nanoseconds as seconds, exactly and with no needless digit. */
public final class Seconds {
  private Seconds() {}

  public static String text(long nanoseconds) {
    return BigDecimal.valueOf(nanoseconds, 9).stripTrailingZeros().toPlainString();
  }
}

package dev.reprise.engine.base.text;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.stream.Stream;

/** The places to label on an axis. */
public final class RoundNumbers {
  private RoundNumbers() {}

  /** The multiples of 1, 2 or 5 times a power of ten that lie at least a step apart. */
  public static List<BigDecimal> between(BigDecimal first, BigDecimal last, double leastStep) {
    BigDecimal step = step(leastStep);
    return Stream.iterate(
            first.divide(step, 0, RoundingMode.CEILING).multiply(step),
            tick -> tick.compareTo(last) <= 0,
            step::add)
        .toList();
  }

  /** The least of 1, 2 or 5 times a power of ten that is no smaller. */
  public static BigDecimal step(double leastStep) {
    BigDecimal unit = BigDecimal.ONE.scaleByPowerOfTen((int) Math.floor(Math.log10(leastStep)));
    double leading = leastStep / unit.doubleValue();
    return unit.multiply(
        BigDecimal.valueOf(leading <= 1 ? 1 : leading <= 2 ? 2 : leading <= 5 ? 5 : 10));
  }
}

package dev.reprise.app.cli;

import java.math.BigDecimal;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads seconds as nanoseconds, exactly, dropping any finer part. */
final class SecondsConverter implements ITypeConverter<Long> {
  @Override
  public Long convert(String text) {
    long nanoseconds = new Signed().convert(text);
    if (nanoseconds < 0) {
      throw new TypeConversionException("'" + text + "' is negative");
    }
    return nanoseconds;
  }

  /** The same, for values that may be negative. */
  static final class Signed implements ITypeConverter<Long> {
    @Override
    public Long convert(String text) {
      BigDecimal seconds;
      try {
        seconds = new BigDecimal(text);
      } catch (NumberFormatException notANumber) {
        throw new TypeConversionException(
            "'" + text + "' is not a number of seconds, such as 8 or 0.5");
      }
      // Not constants: every command makes this converter, and BigDecimal is slow to load.
      BigDecimal oneNanosecond = BigDecimal.valueOf(1, 9);
      BigDecimal longest = BigDecimal.valueOf(Long.MAX_VALUE, 9);
      BigDecimal size = seconds.abs();
      return size.compareTo(oneNanosecond) < 0
          ? 0
          : seconds.signum() * size.min(longest).movePointRight(9).longValue();
    }
  }
}

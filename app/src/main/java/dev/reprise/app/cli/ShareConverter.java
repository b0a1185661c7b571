package dev.reprise.app.cli;

import java.math.BigDecimal;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads {@code 5%} or {@code 0.05}. */
final class ShareConverter implements ITypeConverter<Double> {
  @Override
  public Double convert(String text) {
    try {
      BigDecimal number = new BigDecimal(text.replaceFirst("%$", ""));
      double share = number.scaleByPowerOfTen(text.endsWith("%") ? -2 : 0).doubleValue();
      // A bare 1 could mean one frame or one percent, and must never be taken for all of them.
      if (share >= 0 && (share < 1 || (share == 1 && text.endsWith("%")))) {
        return share;
      }
    } catch (NumberFormatException notANumber) {
      // Explained below, like a number out of range.
    }
    throw new TypeConversionException(
        "'"
            + text
            + "' is not a share. Give a percentage such as 5%, or a fraction below 1 such as 0.05");
  }
}

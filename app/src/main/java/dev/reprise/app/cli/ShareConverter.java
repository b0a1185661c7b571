package dev.reprise.app.cli;

import java.math.BigDecimal;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads {@code 5%} or {@code 0.05}, up to the whole. */
final class ShareConverter implements ITypeConverter<Double> {
  @Override
  public Double convert(String text) {
    double share = new Unbounded().convert(text);
    if (share > 1) {
      throw new TypeConversionException("'" + text + "' is more than the whole");
    }
    return share;
  }

  /** The same, for a percentage of any size. */
  static final class Unbounded implements ITypeConverter<Double> {
    @Override
    public Double convert(String text) {
      boolean percent = text.endsWith("%");
      try {
        double share =
            new BigDecimal(text.replaceFirst("%$", ""))
                .scaleByPowerOfTen(percent ? -2 : 0)
                .doubleValue();
        // A bare 1 could mean one frame or one percent, and must never be taken for the whole.
        if (share >= 0 && Double.isFinite(share) && (percent || share < 1)) {
          return share;
        }
      } catch (NumberFormatException notANumber) {
        // Explained below, like a number out of range.
      }
      throw new TypeConversionException(
          "'"
              + text
              + "' is not a share. Give a percentage such as 5%, or a fraction below 1 such as"
              + " 0.05");
    }
  }
}

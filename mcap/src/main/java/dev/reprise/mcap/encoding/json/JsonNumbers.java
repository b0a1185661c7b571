package dev.reprise.mcap.encoding.json;

import dev.reprise.mcap.encoding.value.FieldFault;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.schema.Primitive;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Turns JSON's numbers, which have any precision, into 64-bit ones, and tells what that loses. */
final class JsonNumbers {
  /** No two decimals this short, and without an exponent, share a double. */
  private static final int SAFE_CHARACTERS = 15;

  private JsonNumbers() {}

  static Value.Scalar scalar(String written, boolean isInteger, int offset) {
    if (isInteger && !written.equals("-0")) {
      if (written.length() <= SAFE_CHARACTERS) {
        return new Value.Scalar(Primitive.INT64, Long.parseLong(written), offset, written.length());
      }
      var integer = new BigInteger(written);
      if (integer.bitLength() < Long.SIZE) {
        return new Value.Scalar(Primitive.INT64, integer.longValue(), offset, written.length());
      }
      if (integer.bitLength() == Long.SIZE && integer.signum() > 0) {
        return new Value.Scalar(Primitive.UINT64, integer.longValue(), offset, written.length());
      }
    }
    try {
      return new Value.Scalar(
          Primitive.FLOAT64,
          Double.doubleToLongBits(Double.parseDouble(written)),
          offset,
          written.length());
    } catch (NumberFormatException e) {
      throw new FieldFault("`%s` at byte %d is not a number".formatted(written, offset));
    }
  }

  /**
   * Each double stands for one number: its shortest decimal or, where it could be compared with a
   * large 64-bit integer, its exact value.
   *
   * @return null for that number, else one spelling for all the ways to write this one
   */
  static @Nullable String exactDigits(String written, Value.Scalar number) {
    if (number.primitive() != Primitive.FLOAT64
        || (written.length() <= SAFE_CHARACTERS
            && written.indexOf('e') < 0
            && written.indexOf('E') < 0)) {
      return null;
    }
    try {
      var exact = new BigDecimal(written);
      double nearest = number.asDouble();
      boolean amongIntegers = Math.abs(nearest) >= 0x1p53 && Math.abs(nearest) < 0x1p64;
      boolean standsForIt =
          Double.isFinite(nearest)
              && exact.compareTo(
                      amongIntegers ? new BigDecimal(nearest) : BigDecimal.valueOf(nearest))
                  == 0;
      return standsForIt ? null : exact.stripTrailingZeros().toString();
    } catch (NumberFormatException | ArithmeticException e) {
      throw new FieldFault(
          "the exponent of the number at byte " + number.offset() + " does not fit 32 bits");
    }
  }
}

package dev.reprise.mcap.encoding.value;

import static dev.reprise.mcap.schema.FieldType.NONE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.mcap.schema.FieldType;
import dev.reprise.mcap.schema.Primitive;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks the values given to an {@link Encoder}, throwing {@link FieldFault}s. */
public final class FieldInput {
  private static final byte[] NO_BYTES = {};

  private FieldInput() {}

  /** Every NaN gives the same bits: its sign and payload vary with the processor and the JIT. */
  static long bits(Primitive primitive, @Nullable Object value) {
    if (value == null) {
      return 0;
    }
    if (primitive == Primitive.FLOAT64 && value instanceof Double number) {
      return Double.doubleToLongBits(number);
    }
    if (primitive == Primitive.FLOAT32 && value instanceof Float number) {
      return Float.floatToIntBits(number);
    }
    if (primitive == Primitive.BOOL && value instanceof Boolean truth) {
      return truth ? 1 : 0;
    }
    if (primitive.isInteger() && (value instanceof Integer || value instanceof Long)) {
      return inRange(primitive, ((Number) value).longValue());
    }
    throw wrongKind(primitive.spelling(), value);
  }

  static long inRange(Primitive primitive, long value) {
    if (!primitive.holds(value)) {
      throw new FieldFault(value + " is outside the range of " + primitive.spelling());
    }
    return value;
  }

  public static byte[] utf8(FieldType.Text type, @Nullable Object value) {
    if (value == null) {
      return NO_BYTES;
    }
    if (!(value instanceof String text)) {
      throw wrongKind("a string", value);
    }
    byte[] utf8 = text.getBytes(UTF_8);
    int limit = type.fixedBytes() == NONE ? type.bound() : type.fixedBytes();
    int length = type.wide() ? text.length() : utf8.length;
    if (limit != NONE && length > limit) {
      throw new FieldFault(
          "has %d %s, but holds at most %d"
              .formatted(length, type.wide() ? "characters" : "bytes", limit));
    }
    if (type.fixedBytes() != NONE && text.indexOf(0) >= 0) {
      throw new FieldFault("has a NUL character, which would end a fixed string early");
    }
    return utf8;
  }

  /** The number of elements to write: a null array of fixed length is that many zeros. */
  public static int count(FieldType.ArrayOf type, @Nullable Object array) {
    int count =
        switch (array) {
          case null -> Math.max(0, type.fixedLength());
          case byte[] elements -> elements.length;
          case int[] elements -> elements.length;
          case long[] elements -> elements.length;
          case float[] elements -> elements.length;
          case double[] elements -> elements.length;
          case List<?> elements -> elements.size();
          default -> throw wrongKind(type.describe(), array);
        };
    if (type.fixedLength() != NONE && count != type.fixedLength()) {
      throw new FieldFault("has " + count + " items, but must have " + type.fixedLength());
    }
    if (type.bound() != NONE && count > type.bound()) {
      throw new FieldFault("has " + count + " items, but holds at most " + type.bound());
    }
    return count;
  }

  /** The elements of an array of strings or messages whose {@link #count} is known. */
  public static List<? extends @Nullable Object> elements(@Nullable Object array, int count) {
    if (array == null) {
      return Collections.<@Nullable Object>nCopies(count, null);
    }
    if (array instanceof List<?> list) {
      return list;
    }
    throw wrongKind("a list", array);
  }

  public static @Nullable Object[] fields(@Nullable Object message, int fieldCount) {
    if (message == null) {
      return new Object[fieldCount];
    }
    if (!(message instanceof Object[] fields)) {
      throw wrongKind("a message", message);
    }
    if (fields.length != fieldCount) {
      throw new FieldFault(
          "has " + fieldCount + " fields, but was given " + fields.length + " values");
    }
    return fields;
  }

  static FieldFault wrongKind(String wanted, Object given) {
    return new FieldFault(
        "takes " + wanted + ", but was given " + given.getClass().getSimpleName());
  }
}

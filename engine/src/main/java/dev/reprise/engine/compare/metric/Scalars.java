package dev.reprise.engine.compare.metric;

import dev.reprise.mcap.encoding.value.Bits;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.schema.Primitive;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Compares numbers, also of different types, without rounding 64-bit integers. */
public final class Scalars {
  private Scalars() {}

  /**
   * Numbers of one type must have the same bits, so 0.0 differs from -0.0; others the same value.
   */
  public static boolean same(Value.Scalar one, Value.Scalar other) {
    if (one.primitive() == other.primitive()) {
      return one.bits() == other.bits();
    }
    if (one.primitive().isFloat() && other.primitive().isFloat()) {
      return Double.compare(one.asDouble(), other.asDouble()) == 0;
    }
    return distance(one, other) == 0;
  }

  /** Both must be finite. */
  public static boolean isLess(Value.Scalar one, Value.Scalar other) {
    return exact(one.primitive(), one.bits()).compareTo(exact(other.primitive(), other.bits())) < 0;
  }

  public static boolean isFlag(@Nullable Value value) {
    return value instanceof Value.Scalar scalar && scalar.primitive() == Primitive.BOOL;
  }

  /** The absolute difference, which is not finite if either number is not. */
  public static double distance(Value.Scalar one, Value.Scalar other) {
    return distance(one.primitive(), one.bits(), other.primitive(), other.bits());
  }

  /** Rounded up where a double cannot hold it, so that comparing it with a bound is exact. */
  public static double distance(Primitive oneType, long one, Primitive otherType, long other) {
    double rounded = Math.abs(Bits.toDouble(oneType, one) - Bits.toDouble(otherType, other));
    if (!Double.isFinite(rounded) || !(isWide(oneType) || isWide(otherType))) {
      return rounded;
    }
    BigDecimal distance = exact(oneType, one).subtract(exact(otherType, other)).abs();
    double nearest = distance.doubleValue();
    return Double.isFinite(nearest) && new BigDecimal(nearest).compareTo(distance) < 0
        ? Math.nextUp(nearest)
        : nearest;
  }

  /** 64 well-mixed bits, for telling millions of texts apart without keeping them. */
  public static long hash(String text) {
    long hash = text.length();
    for (int i = 0; i < text.length(); i++) {
      hash = (hash + text.charAt(i)) * 0x9E3779B97F4A7C15L;
      hash ^= hash >>> Integer.SIZE;
    }
    return hash;
  }

  private static boolean isWide(Primitive type) {
    return type == Primitive.INT64 || type == Primitive.UINT64;
  }

  private static BigDecimal exact(Primitive type, long bits) {
    return isWide(type)
        ? new BigDecimal(Bits.toInteger(type, bits))
        : new BigDecimal(Bits.toDouble(type, bits));
  }
}

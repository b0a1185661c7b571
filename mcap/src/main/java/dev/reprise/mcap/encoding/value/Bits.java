package dev.reprise.mcap.encoding.value;

import dev.reprise.mcap.schema.Primitive;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.math.BigInteger;
import java.nio.ByteOrder;

/** Reads and interprets the 64-bit form in which {@link Value.Scalar} holds every number. */
public final class Bits {
  static final ValueLayout.OfShort SHORT_LE =
      ValueLayout.JAVA_SHORT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
  public static final ValueLayout.OfInt INT_LE =
      ValueLayout.JAVA_INT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
  public static final ValueLayout.OfLong LONG_LE =
      ValueLayout.JAVA_LONG_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);

  private Bits() {}

  public static long read(Primitive primitive, MemorySegment bytes, long offset, ByteOrder order) {
    boolean swap = order == ByteOrder.BIG_ENDIAN;
    return switch (primitive) {
      case INT8 -> bytes.get(ValueLayout.JAVA_BYTE, offset);
      case BOOL, UINT8 -> Byte.toUnsignedLong(bytes.get(ValueLayout.JAVA_BYTE, offset));
      case INT16 -> shortAt(bytes, offset, swap);
      case UINT16 -> Short.toUnsignedLong(shortAt(bytes, offset, swap));
      case INT32 -> intAt(bytes, offset, swap);
      case UINT32, FLOAT32 -> Integer.toUnsignedLong(intAt(bytes, offset, swap));
      case INT64, UINT64, FLOAT64 -> {
        long stored = bytes.get(LONG_LE, offset);
        yield swap ? Long.reverseBytes(stored) : stored;
      }
    };
  }

  public static double toDouble(Primitive primitive, long bits) {
    return switch (primitive) {
      case FLOAT32 -> Float.intBitsToFloat((int) bits);
      case FLOAT64 -> Double.longBitsToDouble(bits);
      case BOOL -> bits == 0 ? 0 : 1;
      case UINT64 -> bits >= 0 ? (double) bits : toInteger(primitive, bits).doubleValue();
      default -> (double) bits;
    };
  }

  /** The exact value of an integer. */
  public static BigInteger toInteger(Primitive primitive, long bits) {
    return primitive == Primitive.UINT64
        ? new BigInteger(Long.toUnsignedString(bits))
        : BigInteger.valueOf(bits);
  }

  private static short shortAt(MemorySegment bytes, long offset, boolean swap) {
    short stored = bytes.get(SHORT_LE, offset);
    return swap ? Short.reverseBytes(stored) : stored;
  }

  private static int intAt(MemorySegment bytes, long offset, boolean swap) {
    int stored = bytes.get(INT_LE, offset);
    return swap ? Integer.reverseBytes(stored) : stored;
  }
}

package dev.reprise.mcap.encoding.value;

import dev.reprise.mcap.schema.Primitive;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One little-endian frame while it is encoded. Room is reserved, as zeros, and then filled. */
public final class WireWriter {
  public static final int MAX_FRAME_BYTES = 1 << 30;

  private static final VarHandle SHORTS =
      MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private byte[] bytes;
  private int sizeBytes;

  public WireWriter(int expectedBytes) {
    bytes = new byte[expectedBytes];
  }

  public int sizeBytes() {
    return sizeBytes;
  }

  /** Appends zeros and returns where they start. */
  public int reserve(long lengthBytes) {
    int start = sizeBytes;
    long end = start + lengthBytes;
    if (end > bytes.length) {
      if (end > MAX_FRAME_BYTES) {
        throw new FieldFault("makes the frame " + end + " bytes long; the limit is 1 GiB");
      }
      bytes = Arrays.copyOf(bytes, Math.clamp(2L * bytes.length, (int) end, MAX_FRAME_BYTES));
    }
    sizeBytes = (int) end;
    return start;
  }

  /** Pads to a multiple of a power of two, counted from the origin. */
  public void align(int originOffset, int alignment) {
    reserve((originOffset - sizeBytes) & (alignment - 1));
  }

  public void putInt(int frameOffset, int value) {
    INTS.set(bytes, frameOffset, value);
  }

  public void putLong(int frameOffset, long value) {
    LONGS.set(bytes, frameOffset, value);
  }

  public void putBytes(int frameOffset, byte[] source) {
    System.arraycopy(source, 0, bytes, frameOffset, source.length);
  }

  public void putScalar(int frameOffset, Primitive primitive, @Nullable Object value) {
    putBits(frameOffset, primitive.sizeBytes(), FieldInput.bits(primitive, value));
  }

  /** Writes an array whose length {@link FieldInput#count} has checked. */
  public void putPacked(int frameOffset, Primitive primitive, @Nullable Object array) {
    int size = primitive.sizeBytes();
    int i = 0;
    try {
      switch (array) {
        case null -> {}
        case byte[] source when primitive == Primitive.UINT8 -> putBytes(frameOffset, source);
        case float[] source when primitive == Primitive.FLOAT32 -> {
          for (; i < source.length; i++) {
            putInt(frameOffset + i * size, Float.floatToIntBits(source[i]));
          }
        }
        case double[] source when primitive == Primitive.FLOAT64 -> {
          for (; i < source.length; i++) {
            putLong(frameOffset + i * size, Double.doubleToLongBits(source[i]));
          }
        }
        case int[] source when primitive.isInteger() -> {
          for (; i < source.length; i++) {
            putBits(frameOffset + i * size, size, FieldInput.inRange(primitive, source[i]));
          }
        }
        case long[] source when primitive.isInteger() -> {
          for (; i < source.length; i++) {
            putBits(frameOffset + i * size, size, FieldInput.inRange(primitive, source[i]));
          }
        }
        case List<?> source -> {
          for (Object element : source) {
            putScalar(frameOffset + i * size, primitive, element);
            i++;
          }
        }
        default -> throw FieldInput.wrongKind(primitive.spelling() + " elements", array);
      }
    } catch (FieldFault fault) {
      throw fault.inElement(i);
    }
  }

  public byte[] finish() {
    return sizeBytes == bytes.length ? bytes : Arrays.copyOf(bytes, sizeBytes);
  }

  private void putBits(int frameOffset, int size, long bits) {
    switch (size) {
      case Byte.BYTES -> bytes[frameOffset] = (byte) bits;
      case Short.BYTES -> SHORTS.set(bytes, frameOffset, (short) bits);
      case Integer.BYTES -> putInt(frameOffset, (int) bits);
      default -> putLong(frameOffset, bits);
    }
  }
}

package dev.reprise.engine.runtime.processnode;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.mcap.encoding.value.Encoder;
import dev.reprise.mcap.schema.FieldType;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.Primitive;
import dev.reprise.mcap.schema.SchemaException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Messages as the node protocol lays them out, to and from the values that an {@link Encoder}
 * takes. A packet's header is as long as the alignment, so a buffer may start at either it or the
 * body.
 */
final class PlainLayout {
  private static final int ARRAY_ALIGNMENT = 8;

  private PlainLayout() {}

  static void write(Packet out, MessageType type, Object[] values) {
    for (int i = 0; i < values.length; i++) {
      write(out, type.fields().get(i).type(), values[i]);
    }
  }

  /**
   * @throws java.nio.BufferUnderflowException if the message is cut short
   */
  static Object[] read(ByteBuffer in, MessageType type) {
    Object[] values = new Object[type.fields().size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = read(in, type.fields().get(i).type());
    }
    return values;
  }

  static String readText(ByteBuffer in) {
    byte[] utf8 = new byte[readCount(in, 1)];
    in.get(utf8);
    return new String(utf8, UTF_8);
  }

  private static void write(Packet out, FieldType type, Object value) {
    switch (type) {
      case FieldType.Scalar scalar -> writeScalar(out.room(Long.BYTES), scalar.primitive(), value);
      case FieldType.Text _ -> {
        byte[] utf8 = ((String) value).getBytes(UTF_8);
        out.room(Integer.BYTES + (long) utf8.length).putInt(utf8.length).put(utf8);
      }
      case FieldType.Nested nested -> write(out, nested.type(), (Object[]) value);
      case FieldType.ArrayOf array when value instanceof List<?> elements -> {
        out.room(Integer.BYTES).putInt(elements.size());
        elements.forEach(element -> write(out, array.element(), element));
      }
      case FieldType.ArrayOf array ->
          writeNumbers(out, ((FieldType.Scalar) array.element()).primitive(), value);
      case FieldType.Untyped _ -> throw untyped();
    }
  }

  private static void writeScalar(ByteBuffer out, Primitive primitive, Object value) {
    switch (primitive) {
      case BOOL -> out.put((byte) ((Boolean) value ? 1 : 0));
      case FLOAT32 -> out.putFloat((Float) value);
      case FLOAT64 -> out.putDouble((Double) value);
      default -> writeInteger(out, primitive, ((Number) value).longValue());
    }
  }

  private static void writeInteger(ByteBuffer out, Primitive primitive, long value) {
    switch (primitive.sizeBytes()) {
      case Byte.BYTES -> out.put((byte) value);
      case Short.BYTES -> out.putShort((short) value);
      case Integer.BYTES -> out.putInt((int) value);
      default -> out.putLong(value);
    }
  }

  private static void writeNumbers(Packet packet, Primitive primitive, Object array) {
    int count = java.lang.reflect.Array.getLength(array);
    long lengthBytes = (long) count * primitive.sizeBytes();
    ByteBuffer out = packet.room(Integer.BYTES + ARRAY_ALIGNMENT + lengthBytes).putInt(count);
    out.put(new byte[padding(out)]);
    int end = out.position() + (int) lengthBytes;
    switch (array) {
      case byte[] bytes -> out.put(bytes);
      case float[] floats -> out.asFloatBuffer().put(floats);
      case double[] doubles -> out.asDoubleBuffer().put(doubles);
      case int[] ints -> Arrays.stream(ints).forEach(value -> writeInteger(out, primitive, value));
      default ->
          Arrays.stream((long[]) array).forEach(value -> writeInteger(out, primitive, value));
    }
    out.position(end);
  }

  private static Object read(ByteBuffer in, FieldType type) {
    return switch (type) {
      case FieldType.Scalar scalar -> readScalar(in, scalar.primitive());
      case FieldType.Text _ -> readText(in);
      case FieldType.Nested nested -> read(in, nested.type());
      case FieldType.ArrayOf(FieldType.Scalar scalar, _, _)
          when scalar.primitive() != Primitive.BOOL ->
          readNumbers(in, scalar.primitive());
      case FieldType.ArrayOf array -> {
        List<Object> elements = new ArrayList<>();
        for (int left = readCount(in, isEmpty(array.element()) ? 0 : 1); left > 0; left--) {
          elements.add(read(in, array.element()));
        }
        yield elements;
      }
      case FieldType.Untyped _ -> throw untyped();
    };
  }

  private static Object readScalar(ByteBuffer in, Primitive primitive) {
    return switch (primitive) {
      case BOOL -> in.get() != 0;
      case FLOAT32 -> in.getFloat();
      case FLOAT64 -> in.getDouble();
      case UINT32, INT64, UINT64 -> readInteger(in, primitive);
      default -> (int) readInteger(in, primitive);
    };
  }

  private static long readInteger(ByteBuffer in, Primitive primitive) {
    return switch (primitive) {
      case INT8 -> in.get();
      case UINT8 -> Byte.toUnsignedLong(in.get());
      case INT16 -> in.getShort();
      case UINT16 -> Short.toUnsignedLong(in.getShort());
      case INT32 -> in.getInt();
      case UINT32 -> Integer.toUnsignedLong(in.getInt());
      default -> in.getLong();
    };
  }

  private static Object readNumbers(ByteBuffer in, Primitive primitive) {
    int count = readCount(in, primitive.sizeBytes());
    in.get(new byte[padding(in)]);
    int end = in.position() + count * primitive.sizeBytes();
    Object array =
        switch (primitive) {
          case UINT8 -> {
            byte[] bytes = new byte[count];
            in.get(bytes);
            yield bytes;
          }
          case FLOAT32 -> {
            float[] floats = new float[count];
            in.asFloatBuffer().get(floats);
            yield floats;
          }
          case FLOAT64 -> {
            double[] doubles = new double[count];
            in.asDoubleBuffer().get(doubles);
            yield doubles;
          }
          case UINT32, INT64, UINT64 -> {
            long[] longs = new long[count];
            Arrays.setAll(longs, _ -> readInteger(in, primitive));
            yield longs;
          }
          default -> {
            int[] ints = new int[count];
            Arrays.setAll(ints, _ -> (int) readInteger(in, primitive));
            yield ints;
          }
        };
    in.position(end);
    return array;
  }

  /** Checked before anything is allocated for it. */
  private static int readCount(ByteBuffer in, int leastElementBytes) {
    int count = in.getInt();
    if (count < 0 || (long) count * leastElementBytes > in.remaining()) {
      throw new java.nio.BufferUnderflowException();
    }
    return count;
  }

  private static boolean isEmpty(FieldType type) {
    return type instanceof FieldType.Nested nested
        && nested.type().fields().stream().allMatch(field -> isEmpty(field.type()));
  }

  private static int padding(ByteBuffer buffer) {
    return -buffer.position() & (ARRAY_ALIGNMENT - 1);
  }

  private static SchemaException untyped() {
    return new SchemaException("a node cannot use an untyped field");
  }
}

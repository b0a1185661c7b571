package dev.reprise.mcap.encoding.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.mcap.schema.Primitive;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A decoded value and where it lies in its frame. The range includes the value's own length prefix,
 * and is empty for a default that is not stored. Text and arrays refer to the frame's bytes, and
 * are valid as long as those are.
 */
public sealed interface Value {
  int offset();

  int length();

  default ByteRange range() {
    return new ByteRange(offset(), length());
  }

  /**
   * A number or boolean.
   *
   * @param bits integers extended to 64 bits by their signedness; floats as their raw IEEE bits (32
   *     of them, zero-extended, for a float32); a bool's stored value
   * @param label the name of an enum constant, where the encoding prints names; for a float, the
   *     digits that were written, where it cannot hold them
   */
  record Scalar(Primitive primitive, long bits, @Nullable String label, int offset, int length)
      implements Value {
    public Scalar(Primitive primitive, long bits, int offset, int length) {
      this(primitive, bits, null, offset, length);
    }

    public boolean hasExtraDigits() {
      return label != null && primitive.isFloat();
    }

    public double asDouble() {
      return Bits.toDouble(primitive, bits);
    }
  }

  /** A string, kept as bytes so that two different invalid strings never compare equal. */
  record Text(MemorySegment utf8, int offset, int length) implements Value {
    public String text() {
      return new String(utf8.toArray(ValueLayout.JAVA_BYTE), UTF_8);
    }
  }

  /**
   * An array of numbers that lie end to end. It costs the same whatever its size.
   *
   * @param elements exactly the elements' bytes
   * @param elementsOffset where those start in the frame
   */
  record Packed(
      Primitive primitive,
      MemorySegment elements,
      ByteOrder order,
      int elementsOffset,
      int offset,
      int length)
      implements Value {
    public int size() {
      return (int) (elements.byteSize() / primitive.sizeBytes());
    }

    public long bitsAt(int index) {
      return Bits.read(primitive, elements, (long) index * primitive.sizeBytes(), order);
    }

    public Scalar get(int index) {
      int size = primitive.sizeBytes();
      return new Scalar(primitive, bitsAt(index), elementsOffset + index * size, size);
    }
  }

  /** Any other array. */
  record Sequence(List<Value> elements, int offset, int length) implements Value {}

  /** A message. A field that the frame does not hold is left out of both lists. */
  record Struct(List<String> names, List<Value> values, int offset, int length) implements Value {
    /** The header of a frame whose encoding has none. */
    public static final Struct NO_HEADER = new Struct(List.of(), List.of(), 0, 0);

    /** With one more field at the end, and the same range. */
    public Struct plus(String name, Value value) {
      return new Struct(
          Stream.concat(names.stream(), Stream.of(name)).toList(),
          Stream.concat(values.stream(), Stream.of(value)).toList(),
          offset,
          length);
    }

    /** The same fields over another range of the frame. */
    public Struct spanning(int newOffset, int newLength) {
      return new Struct(names, values, newOffset, newLength);
    }

    public @Nullable Value get(String name) {
      int index = names.indexOf(name);
      return index < 0 ? null : values.get(index);
    }
  }

  /** JSON's null, which differs from a field that is absent. */
  record Null(int offset, int length) implements Value {}
}

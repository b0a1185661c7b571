package dev.reprise.engine.meaning;

import dev.reprise.mcap.encoding.value.Bits;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.schema.Primitive;
import java.util.List;
import java.util.stream.Stream;

/**
 * The numbers of one field inside a message's packed bytes: a cloud's {@code x}, or an image's
 * samples. It refers to the frame, and copies nothing.
 *
 * @param name empty for an image's samples
 * @param startByte where the first number lies in the bytes
 * @param perElement how many numbers, end to end, each point or pixel has
 */
public record PackedField(
    String name, Primitive primitive, PackedData data, int startByte, int perElement) {
  public int size() {
    return data.elements() * perElement;
  }

  /** Where a number lies, counted from the start of the packed bytes. */
  public int byteOf(int index) {
    return perElement == 1
        ? startByte + data.byteOf(index)
        : startByte + data.byteOf(index / perElement) + index % perElement * primitive.sizeBytes();
  }

  /** Whether it is unsigned bytes that lie end to end. */
  public boolean isPlainBytes() {
    return primitive == Primitive.UINT8
        && data.elementBytes() == perElement
        && data.rowBytes() == data.columns() * perElement;
  }

  public long bitsAt(int index) {
    return Bits.read(primitive, data.bytes(), byteOf(index), data.order());
  }

  public double at(int index) {
    return Bits.toDouble(primitive, bitsAt(index));
  }

  /**
   * The way to a number from the data, in indexes and names: the point and the field, or the row
   * and the column. Where an element has several numbers, its index follows.
   */
  public List<Object> placeOf(int index) {
    int element = index / perElement;
    Stream<Object> place =
        name.isEmpty()
            ? Stream.of(element / data.columns(), element % data.columns())
            : Stream.of(element, name);
    return Stream.concat(place, Stream.ofNullable(perElement > 1 ? index % perElement : null))
        .toList();
  }

  /** The number with its byte range in the frame. In Base64 text, that is the whole text's. */
  public Value.Scalar get(int index) {
    return data.stored() instanceof Value.Packed packed
        ? new Value.Scalar(
            primitive,
            bitsAt(index),
            packed.elementsOffset() + byteOf(index),
            primitive.sizeBytes())
        : new Value.Scalar(
            primitive, bitsAt(index), data.stored().offset(), data.stored().length());
  }
}

package dev.reprise.engine.meaning;

import dev.reprise.mcap.encoding.value.Bits;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.schema.Primitive;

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

  public long bitsAt(int index) {
    return Bits.read(primitive, data.bytes(), byteOf(index), data.order());
  }

  public double at(int index) {
    return Bits.toDouble(primitive, bitsAt(index));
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

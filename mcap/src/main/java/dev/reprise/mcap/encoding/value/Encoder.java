package dev.reprise.mcap.encoding.value;

import dev.reprise.mcap.container.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Encodes messages of one type. The bytes depend on the values alone (declaration order, zero
 * padding) and must never change between releases, or every stored baseline would fail.
 */
public interface Encoder {
  /** The channel's message encoding. */
  String messageEncoding();

  /** The schema record that goes with the frames. */
  Schema schema();

  /**
   * @param fields one for each field, in declaration order. Null is zero or empty, at any depth.
   *     Otherwise: Boolean; Integer (int8 to int32, uint16), Long (uint32, int64, a uint64's bits),
   *     Float or Double; String; Object[] for a message; byte[] for an array of uint8; int[],
   *     long[], float[] or double[] for other arrays of numbers; a List for any other array
   * @param sequence used where the encoding has a frame header, as is the timestamp
   * @throws IllegalArgumentException naming the field, if a value is outside its type's range, or
   *     an array or string breaks its fixed length or bound
   */
  byte[] encode(@Nullable Object[] fields, long sequence, long timestampNs);
}

package dev.reprise.mcap.encoding.value;

import dev.reprise.mcap.schema.MessageType;
import java.lang.foreign.MemorySegment;

/** Decodes the frames of one channel. It holds no state, so any thread may use it. */
public interface Decoder {
  MessageType type();

  /** Whether a frame may hold fields that {@link #type} does not list, as JSON may. */
  default boolean isOpen() {
    return false;
  }

  /**
   * Whether the frame's numbers are stored whole and little-endian, and none of them decides how
   * the rest is read.
   */
  default boolean hasPlainNumbers(MemorySegment frame) {
    return false;
  }

  /**
   * Never allocates more than a small multiple of what the frame's own size justifies.
   *
   * @throws DecodeException if the frame is not a valid message of this type
   */
  DecodedFrame decode(MemorySegment frame);

  /**
   * For comparing: a decoder that also gives the numbers which the encoding leaves out because they
   * are zero.
   */
  default Decoder withImplicitZeros() {
    return this;
  }
}

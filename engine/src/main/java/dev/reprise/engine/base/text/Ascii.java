package dev.reprise.engine.base.text;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Scans text eight bytes at a time, since all that nodes print is scanned several times. */
final class Ascii {
  private static final long EACH_BYTE = 0x0101_0101_0101_0101L;

  private Ascii() {}

  /** The index of the first byte in the range that is not printable ASCII, or else its end. */
  static int printableEnd(byte[] bytes, int start, int end) {
    ByteBuffer words = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    int at = start;
    for (; end - at >= Long.BYTES; at += Long.BYTES) {
      long word = words.getLong(at);
      // A byte's top bit gets set if it is below a space or above a tilde. Only such a byte
      // carries.
      long outside = (word | (word - EACH_BYTE * ' ') | (word + EACH_BYTE)) & (EACH_BYTE << 7);
      if (outside != 0) {
        return at + Long.numberOfTrailingZeros(outside) / Byte.SIZE;
      }
    }
    while (at < end && bytes[at] >= ' ' && bytes[at] <= '~') {
      at++;
    }
    return at;
  }
}

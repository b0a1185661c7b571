package dev.reprise.mcap.encoding.json;

import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** A frame's bytes as a stream, so that parsing needs no copy of them. */
final class SegmentStream extends InputStream {
  private final MemorySegment bytes;
  private long nextOffset;

  SegmentStream(MemorySegment bytes) {
    this.bytes = bytes;
  }

  @Override
  public int read() {
    return nextOffset == bytes.byteSize()
        ? -1
        : Byte.toUnsignedInt(bytes.get(ValueLayout.JAVA_BYTE, nextOffset++));
  }

  @Override
  public int read(byte[] into, int offset, int length) {
    int count = (int) Math.min(length, bytes.byteSize() - nextOffset);
    MemorySegment.copy(bytes, ValueLayout.JAVA_BYTE, nextOffset, into, offset, count);
    nextOffset += count;
    return count == 0 && length > 0 ? -1 : count;
  }
}

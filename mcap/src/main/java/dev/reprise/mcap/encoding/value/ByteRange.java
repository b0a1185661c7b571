package dev.reprise.mcap.encoding.value;

/** A run of bytes, counted from the start of the frame. */
public record ByteRange(int offset, int length) {
  public int end() {
    return offset + length;
  }

  public boolean contains(long frameOffset) {
    return frameOffset >= offset && frameOffset < end();
  }
}

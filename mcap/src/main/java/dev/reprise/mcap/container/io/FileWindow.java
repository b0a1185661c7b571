package dev.reprise.mcap.container.io;

import java.lang.foreign.MemorySegment;
import java.util.zip.CRC32;

/**
 * Serves many small reads from few large ones. It borrows its buffer, and must be its only user.
 */
public final class FileWindow {
  private static final int READ_AHEAD_BYTES = 128 << 10;

  private final InputFile file;
  private final NativeBuffer buffer;
  private final long endOffset;
  private MemorySegment held = MemorySegment.NULL;
  private long heldOffset;

  /**
   * @param endOffset where reading ahead stops
   */
  public FileWindow(InputFile file, NativeBuffer buffer, long endOffset) {
    this.file = file;
    this.buffer = buffer;
    this.endOffset = endOffset;
  }

  public InputFile file() {
    return file;
  }

  public long endOffset() {
    return endOffset;
  }

  /** Valid until the next call. */
  public MemorySegment slice(long fileOffset, long length) {
    if (fileOffset < heldOffset || fileOffset + length > heldOffset + held.byteSize()) {
      long ahead = Math.min(READ_AHEAD_BYTES, endOffset - fileOffset);
      held = file.read(fileOffset, buffer.reserve(Math.max(length, ahead)));
      heldOffset = fileOffset;
    }
    return held.asSlice(fileOffset - heldOffset, length);
  }

  /** Adds a range of any length to a CRC, and returns its value. */
  public long update(CRC32 crc, long fromOffset, long toOffset) {
    for (long offset = fromOffset; offset < toOffset; offset += READ_AHEAD_BYTES) {
      crc.update(slice(offset, Math.min(READ_AHEAD_BYTES, toOffset - offset)).asByteBuffer());
    }
    return crc.getValue();
  }
}

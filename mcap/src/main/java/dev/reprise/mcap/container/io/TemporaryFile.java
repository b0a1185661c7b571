package dev.reprise.mcap.container.io;

import java.io.EOFException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;

/**
 * A file that is filled once and then read. It loses its name while still empty, so that not even a
 * killed process leaves it behind. Windows forbids that; there it goes on closing or on exit.
 */
public final class TemporaryFile extends InputFile {
  private final byte[] transfer = new byte[128 << 10];
  private final Path location;
  // Not a FileChannel: an interrupt closes one, and a file without a name cannot be opened again.
  private final RandomAccessFile content;
  private long sizeBytes;

  /**
   * @param shownAs what messages call it
   * @param whileNamed the one chance to open it by its path
   */
  public TemporaryFile(Path shownAs, Consumer<Path> whileNamed) throws IOException {
    super(shownAs);
    location = Files.createTempFile("reprise-unpacked", null);
    try {
      whileNamed.accept(location);
      content = new RandomAccessFile(location.toFile(), "rw");
    } finally {
      if (!location.toFile().delete()) {
        location.toFile().deleteOnExit();
      }
    }
  }

  public synchronized void append(byte[] bytes, int length) throws IOException {
    write(sizeBytes, bytes, length);
  }

  public synchronized void write(long fileOffset, byte[] bytes, int length) throws IOException {
    content.seek(fileOffset);
    content.write(bytes, 0, length);
    sizeBytes = Math.max(sizeBytes, fileOffset + length);
  }

  @Override
  public synchronized long sizeBytes() {
    return sizeBytes;
  }

  @Override
  synchronized void readSome(long fileOffset, ByteBuffer buffer) throws IOException {
    content.seek(fileOffset);
    int length = content.read(transfer, 0, Math.min(transfer.length, buffer.remaining()));
    if (length < 0) {
      throw new EOFException("it ends before byte " + fileOffset);
    }
    buffer.put(transfer, 0, length);
  }

  @Override
  public synchronized void close() {
    try {
      content.close();
      Files.deleteIfExists(location);
    } catch (IOException e) {
      throw IoFailures.cannot("close", location, e);
    }
  }
}

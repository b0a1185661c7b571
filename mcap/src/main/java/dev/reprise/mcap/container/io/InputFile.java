package dev.reprise.mcap.container.io;

import dev.reprise.mcap.container.RecordingException;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.file.Path;

/** A file that any number of threads read by position. Interrupting one fails only that one. */
public abstract sealed class InputFile implements AutoCloseable permits NamedFile, TemporaryFile {
  private final Path path;

  InputFile(Path path) {
    this.path = path;
  }

  public static InputFile open(Path path) {
    try {
      return new NamedFile(path);
    } catch (IOException e) {
      throw IoFailures.cannot("read", path, e);
    }
  }

  /** What messages call it. */
  public Path path() {
    return path;
  }

  /** The size when it was opened. */
  public abstract long sizeBytes();

  public FilePosition at(long fileOffset) {
    return new FilePosition(path, fileOffset);
  }

  /** For small reads; large ones belong in a {@link NativeBuffer}. */
  public byte[] bytes(long fileOffset, int length) {
    byte[] bytes = new byte[length];
    read(fileOffset, MemorySegment.ofArray(bytes));
    return bytes;
  }

  /** Fills {@code target} and returns it. */
  public MemorySegment read(long fileOffset, MemorySegment target) {
    ByteBuffer buffer = target.asByteBuffer();
    try {
      while (buffer.hasRemaining()) {
        if (Thread.currentThread().isInterrupted()) {
          throw new RecordingException("Reading " + path + " was interrupted.");
        }
        readSome(fileOffset + buffer.position(), buffer);
      }
      return target;
    } catch (IOException e) {
      throw IoFailures.cannot("read", path, e);
    }
  }

  abstract void readSome(long fileOffset, ByteBuffer buffer) throws IOException;

  @Override
  public abstract void close();
}

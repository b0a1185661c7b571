package dev.reprise.mcap.io;

import dev.reprise.mcap.recording.RecordingException;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;

/** A file that any number of threads read by position. Interrupting one fails only that one. */
public final class InputFile implements AutoCloseable {
  private final Path path;
  private final BasicFileAttributes whenOpened;
  private FileChannel channel;
  private boolean closed;

  private InputFile(Path path) throws IOException {
    this.path = path;
    whenOpened = Files.readAttributes(path, BasicFileAttributes.class);
    if (!whenOpened.isRegularFile()) {
      throw new RecordingException(
          path + " is not a regular file. Save the recording to a file and open that.");
    }
    channel = FileChannel.open(path);
  }

  public static InputFile open(Path path) {
    try {
      return new InputFile(path);
    } catch (IOException e) {
      throw IoFailures.cannot("read", path, e);
    }
  }

  public Path path() {
    return path;
  }

  /** The size when it was opened. */
  public long sizeBytes() {
    return whenOpened.size();
  }

  public Place at(long fileOffset) {
    return new Place(path, fileOffset);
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
        readSome(fileOffset + buffer.position(), buffer);
      }
      return target;
    } catch (IOException e) {
      throw IoFailures.cannot("read", path, e);
    }
  }

  private void readSome(long fileOffset, ByteBuffer buffer) throws IOException {
    if (Thread.currentThread().isInterrupted()) {
      throw new RecordingException("Reading " + path + " was interrupted.");
    }
    FileChannel current = openChannel();
    try {
      if (current.read(buffer, fileOffset) < 0) {
        throw new RecordingException(
            "%s shrank from %s to %s bytes while it was open. Open it again once nothing is writing to it."
                .formatted(path, sizeBytes(), current.size()));
      }
    } catch (ClosedChannelException _) {
      // An interrupt of any reader closes the channel. The next attempt finds out whose it was.
    }
  }

  private synchronized FileChannel openChannel() throws IOException {
    if (closed) {
      throw new RecordingException(path + " was closed while it was being read.");
    }
    if (!channel.isOpen()) {
      BasicFileAttributes now = Files.readAttributes(path, BasicFileAttributes.class);
      if (!Objects.equals(now.fileKey(), whenOpened.fileKey())) {
        throw new RecordingException(path + " was replaced while it was open. Open it again.");
      }
      channel = FileChannel.open(path);
    }
    return channel;
  }

  @Override
  public synchronized void close() {
    closed = true;
    try {
      channel.close();
    } catch (IOException e) {
      throw IoFailures.cannot("close", path, e);
    }
  }
}

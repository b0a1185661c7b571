package dev.reprise.mcap.container.mcap.write;

import static java.util.Objects.requireNonNull;

import dev.reprise.mcap.container.RecordingException;
import dev.reprise.mcap.container.io.IoFailures;
import dev.reprise.mcap.container.io.LittleEndian;
import dev.reprise.mcap.container.mcap.Mcap;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * A new file with a running CRC. It is a stream and not a channel, because an interrupt would close
 * a channel and leave the recording unfinished.
 */
final class OutputFile implements AutoCloseable {
  private final Path path;
  private final FileOutputStream stream;
  private final byte[] pending = new byte[64 << 10];
  private final CRC32 crc = new CRC32();
  private int pendingBytes;
  private long fileOffset;
  private @Nullable RecordingException failure;

  OutputFile(Path path) {
    this.path = path;
    try {
      stream = new FileOutputStream(Files.createFile(path).toFile(), true);
    } catch (IOException e) {
      throw IoFailures.cannot("create", path, e);
    }
  }

  long fileOffset() {
    return fileOffset;
  }

  void write(MemorySegment bytes) {
    for (long done = 0; done < bytes.byteSize(); ) {
      int length = (int) Math.min(bytes.byteSize() - done, pending.length - pendingBytes);
      MemorySegment.copy(bytes, ValueLayout.JAVA_BYTE, done, pending, pendingBytes, length);
      crc.update(pending, pendingBytes, length);
      pendingBytes += length;
      done += length;
      if (pendingBytes == pending.length) {
        flush();
      }
    }
    fileOffset += bytes.byteSize();
  }

  /** Starts a record whose content follows in pieces. */
  void writePrefix(int opcode, long contentBytes) {
    MemorySegment prefix = MemorySegment.ofArray(new byte[Mcap.PREFIX_BYTES]);
    prefix.set(ValueLayout.JAVA_BYTE, 0, (byte) opcode);
    prefix.set(LittleEndian.LONG, 1, contentBytes);
    write(prefix);
  }

  /** The CRC of what was written since the last call. */
  long takeCrc() {
    long value = crc.getValue();
    crc.reset();
    return value;
  }

  boolean hasFailed() {
    return failure != null;
  }

  /** Throws if an earlier write failed, since the file then has a hole. */
  void requireSound() {
    if (failure != null) {
      throw new RecordingException(requireNonNull(failure.getMessage()), failure);
    }
  }

  void flush() {
    requireSound();
    try {
      stream.write(pending, 0, pendingBytes);
      pendingBytes = 0;
    } catch (IOException e) {
      throw fail(e);
    }
  }

  void force() {
    flush();
    try {
      stream.getFD().sync();
    } catch (IOException e) {
      throw fail(e);
    }
  }

  private RecordingException fail(IOException cause) {
    failure = IoFailures.cannot("write", path, cause);
    return failure;
  }

  @Override
  public void close() {
    try {
      stream.close();
    } catch (IOException e) {
      throw fail(e);
    }
  }
}

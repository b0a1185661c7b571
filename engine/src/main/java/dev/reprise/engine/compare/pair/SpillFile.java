package dev.reprise.engine.compare.pair;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.compare.verdict.FrameRef;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import java.io.EOFException;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The part of a queue that does not fit in memory. Its file is removed even after a crash. */
final class SpillFile implements AutoCloseable {
  private static final int HEADER_BYTES = 3 * Integer.BYTES + 6 * Long.BYTES;

  private final FileChannel file;
  private final List<Origin> origins = new ArrayList<>();
  private long readOffset;
  private long writeOffset;
  private long size;

  /** What many frames share, stored as an index. */
  private record Origin(Channel channel, @Nullable String node) {}

  SpillFile() {
    try {
      file =
          FileChannel.open(
              Files.createTempFile("reprise", ".queue"),
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
    } catch (IOException failure) {
      throw failed(failure);
    }
  }

  long size() {
    return size;
  }

  void append(NumberedFrame numbered) {
    Frame frame = numbered.frame();
    FrameRef ref = numbered.ref();
    Origin origin = new Origin(frame.channel(), ref.node());
    if (!origins.contains(origin)) {
      origins.add(origin);
    }
    ByteBuffer record =
        ByteBuffer.allocate(HEADER_BYTES + ref.lengthBytes())
            .putInt(ref.lengthBytes())
            .putInt(origins.indexOf(origin))
            .putInt((int) frame.sequence())
            .putLong(ref.index())
            .putLong(ref.step())
            .putLong(ref.timeNs())
            .putLong(frame.publishTimeNs())
            .putLong(frame.locator())
            .putLong(numbered.keyNs())
            .put(frame.data().asByteBuffer())
            .flip();
    try {
      while (record.hasRemaining()) {
        writeOffset += file.write(record, writeOffset);
      }
    } catch (IOException failure) {
      throw failed(failure);
    }
    size++;
  }

  NumberedFrame take() {
    ByteBuffer header = read(HEADER_BYTES);
    int lengthBytes = header.getInt();
    Origin origin = origins.get(header.getInt());
    long sequence = Integer.toUnsignedLong(header.getInt());
    FrameRef ref =
        new FrameRef(
            header.getLong(), header.getLong(), header.getLong(), lengthBytes, origin.node());
    MemorySegment data = MemorySegment.ofBuffer(read(lengthBytes));
    if (--size == 0) {
      readOffset = 0;
      writeOffset = 0;
    }
    return new NumberedFrame(
        new Frame(
            origin.channel(), sequence, ref.timeNs(), header.getLong(), data, header.getLong()),
        ref,
        header.getLong());
  }

  @Override
  public void close() {
    try {
      file.close();
    } catch (IOException failure) {
      throw failed(failure);
    }
  }

  private ByteBuffer read(int lengthBytes) {
    ByteBuffer bytes = ByteBuffer.allocate(lengthBytes);
    try {
      while (bytes.hasRemaining()) {
        if (file.read(bytes, readOffset + bytes.position()) < 0) {
          throw new EOFException("the file was cut short");
        }
      }
    } catch (IOException failure) {
      throw failed(failure);
    }
    readOffset += lengthBytes;
    return bytes.flip();
  }

  private static RepriseException failed(IOException cause) {
    return RepriseException.cannot(
        "keep unpaired frames in " + System.getProperty("java.io.tmpdir"), cause);
  }
}

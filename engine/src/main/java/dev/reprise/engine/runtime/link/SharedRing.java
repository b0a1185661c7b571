package dev.reprise.engine.runtime.link;

import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import java.io.EOFException;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * What the child tells its parent, in a file that both have mapped. A frame is the parent's as soon
 * as it is sent, so a child that dies loses none, and the parent reads it in place. The socket only
 * wakes the parent.
 */
public final class SharedRing {
  private static final int CAPACITY_BYTES = 4 << 20;

  /** A longer message goes in parts of this size. */
  private static final int PART_BYTES = CAPACITY_BYTES / 4;

  private static final int WAKE_AFTER_BYTES = CAPACITY_BYTES / 16;
  private static final long FULL_PAUSE_NS = TimeUnit.MICROSECONDS.toNanos(200);
  private static final int WRAP = -2;
  private static final int AT_REST = -3;

  // Each on a cache line of its own.
  private static final int WRITTEN = CAPACITY_BYTES;
  private static final int READ = WRITTEN + 128;
  private static final int ASLEEP = READ + 128;
  private static final VarHandle WORD =
      MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.nativeOrder());

  private final ByteBuffer ring;
  private final MemorySegment memory;
  private final SocketChannel wakeSocket;
  private final ByteBuffer chime = ByteBuffer.allocateDirect(64);

  /** This side's count of bytes, and the other's as last seen. */
  private long own;

  private long other;
  private long announced;
  private boolean writerGone;

  public SharedRing(Path file, SocketChannel wakeSocket) throws IOException {
    this.wakeSocket = wakeSocket;
    try (FileChannel channel =
        FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
      ring =
          channel
              .map(FileChannel.MapMode.READ_WRITE, 0, channel.size())
              .order(ByteOrder.nativeOrder());
    }
    memory = MemorySegment.ofBuffer(ring);
  }

  /** Written out in full, so that a full disk shows now and not as a fault in mapped memory. */
  public static void create(Path file) throws IOException {
    Files.write(file, new byte[ASLEEP + Long.BYTES]);
  }

  public synchronized void send(Frame frame) throws IOException {
    send(
        frame.channel().index(),
        frame.sequence(),
        frame.logTimeNs(),
        frame.publishTimeNs(),
        frame.data());
  }

  public synchronized void send(HostEvent event) throws IOException {
    if (event == HostEvent.Between.AT_REST) {
      send(AT_REST, 0, 0, 0, MemorySegment.NULL);
    } else {
      send(Envelope.OBJECT, 0, 0, 0, Envelope.serialize(event));
    }
    wakeReader();
  }

  /**
   * The next {@link Frame}, whose bytes are valid until the next call, or {@link HostEvent}.
   *
   * @throws IOException once the child has gone and all that it sent is read
   */
  public Object receive(List<Channel> channels) throws IOException {
    int at = nextHeader();
    int channel = ring.getInt(at);
    int lengthBytes = ring.getInt(at + 4);
    long sequence = ring.getLong(at + 8);
    long logTimeNs = ring.getLong(at + 16);
    long publishTimeNs = ring.getLong(at + 24);
    MemorySegment data = take(at, Math.min(lengthBytes, PART_BYTES));
    if (lengthBytes > PART_BYTES) {
      data = MemorySegment.ofArray(new byte[lengthBytes]).copyFrom(data);
      for (long taken = PART_BYTES; taken < lengthBytes; taken += PART_BYTES) {
        data.asSlice(taken)
            .copyFrom(take(nextHeader(), (int) Math.min(lengthBytes - taken, PART_BYTES)));
      }
    }
    return switch (channel) {
      case AT_REST -> HostEvent.Between.AT_REST;
      case Envelope.OBJECT -> Envelope.deserialize(data);
      default ->
          new Frame(
              channels.get(channel), sequence, logTimeNs, publishTimeNs, data, Frame.NOT_STORED);
    };
  }

  private void send(
      int channel, long sequence, long logTimeNs, long publishTimeNs, MemorySegment data)
      throws IOException {
    int lengthBytes = (int) data.byteSize();
    int sent = 0;
    do {
      int partBytes = Math.min(lengthBytes - sent, PART_BYTES);
      int at = reserve(spanOf(partBytes));
      ring.putInt(at, channel)
          .putInt(at + 4, lengthBytes)
          .putLong(at + 8, sequence)
          .putLong(at + 16, logTimeNs)
          .putLong(at + 24, publishTimeNs);
      MemorySegment.copy(data, sent, memory, (long) at + Envelope.HEADER_BYTES, partBytes);
      own += spanOf(partBytes);
      WORD.setRelease(ring, WRITTEN, own);
      sent += partBytes;
    } while (sent < lengthBytes);
    if (own - announced > WAKE_AFTER_BYTES) {
      wakeReader();
    }
  }

  private int reserve(int spanBytes) throws IOException {
    int at = offsetOf(own);
    int skippedBytes = at + spanBytes > CAPACITY_BYTES ? CAPACITY_BYTES - at : 0;
    while (own + skippedBytes + spanBytes - other > CAPACITY_BYTES) {
      long before = other;
      other = (long) WORD.getAcquire(ring, READ);
      if (other == before) {
        wakeReader();
        LockSupport.parkNanos(FULL_PAUSE_NS);
      }
    }
    if (skippedBytes > 0) {
      ring.putInt(at, WRAP);
      own += skippedBytes;
    }
    return offsetOf(own);
  }

  private void wakeReader() throws IOException {
    announced = own;
    if ((long) WORD.getAndSet(ring, ASLEEP, 0L) != 0) {
      wakeSocket.write(chime.clear().limit(1));
    }
  }

  private int nextHeader() throws IOException {
    if (own == other || own - announced > WAKE_AFTER_BYTES) {
      announced = own;
      WORD.setRelease(ring, READ, own);
    }
    while (own == other && (other = (long) WORD.getAcquire(ring, WRITTEN)) == own) {
      if (writerGone) {
        throw new EOFException();
      }
      WORD.setVolatile(ring, ASLEEP, 1L);
      if ((long) WORD.getVolatile(ring, WRITTEN) == own) {
        sleep();
      }
    }
    if (ring.getInt(offsetOf(own)) == WRAP) {
      own += CAPACITY_BYTES - offsetOf(own);
    }
    return offsetOf(own);
  }

  private void sleep() {
    try {
      writerGone = wakeSocket.read(chime.clear()) < 0;
    } catch (IOException reset) {
      writerGone = true;
    }
  }

  private MemorySegment take(int at, int partBytes) {
    own += spanOf(partBytes);
    return memory.asSlice((long) at + Envelope.HEADER_BYTES, partBytes);
  }

  private static int spanOf(int partBytes) {
    return (Envelope.HEADER_BYTES + partBytes + 7) & -8;
  }

  private static int offsetOf(long count) {
    return (int) count & (CAPACITY_BYTES - 1);
  }
}

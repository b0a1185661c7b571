package dev.reprise.engine.runtime.link;

import static dev.reprise.engine.runtime.link.SharedMemory.WORD;

import dev.reprise.mcap.container.Channel;
import java.io.EOFException;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Carries the child JVM's events to its parent, in a file that both have mapped. A frame is the
 * parent's as soon as it is sent, so a child that dies loses none, and the parent reads it in
 * place. The socket only wakes the parent.
 */
public final class SharedRing {
  private static final int CAPACITY_BYTES = 4 << 20;

  /** A longer message goes in parts of this size. */
  private static final int PART_BYTES = CAPACITY_BYTES / 4;

  private static final int WAKE_AFTER_BYTES = CAPACITY_BYTES / 16;
  private static final long FULL_PAUSE_NS = TimeUnit.MICROSECONDS.toNanos(200);

  /** In place of a header: the next one is at the start of the ring. */
  private static final int WRAP = Integer.MIN_VALUE;

  // Each on a cache line of its own.
  private static final int WRITTEN = CAPACITY_BYTES;
  private static final int READ = WRITTEN + 128;
  private static final int ASLEEP = READ + 128;

  private final ByteBuffer ring;
  private final MemorySegment memory;
  private final SocketChannel wakeSocket;
  private final ByteBuffer header =
      ByteBuffer.allocate(MessageCodec.HEADER_BYTES).order(ByteOrder.nativeOrder());
  private final ByteBuffer wakeBytes = ByteBuffer.allocateDirect(64);

  /**
   * The bytes that this side has written or read in all, and the other side's count as last seen.
   */
  private long own;

  private long other;
  private long announced;
  private boolean writerGone;

  public SharedRing(Path file, SocketChannel wakeSocket) throws IOException {
    this.wakeSocket = wakeSocket;
    ring = SharedMemory.map(file);
    memory = MemorySegment.ofBuffer(ring);
  }

  public static void create(Path file) throws IOException {
    SharedMemory.create(file, ASLEEP + Long.BYTES);
  }

  /** Frames wake the parent in batches, and any other event wakes it at once. */
  public synchronized void send(HostEvent event) throws IOException {
    MemorySegment body = HostEvent.CODEC.encode(event, header);
    int lengthBytes = (int) body.byteSize();
    int sent = 0;
    do {
      int partBytes = Math.min(lengthBytes - sent, PART_BYTES);
      int at = reserve(spanOf(partBytes));
      ring.put(at, header.array());
      MemorySegment.copy(body, sent, memory, (long) at + MessageCodec.HEADER_BYTES, partBytes);
      own += spanOf(partBytes);
      WORD.setRelease(ring, WRITTEN, own);
      sent += partBytes;
    } while (sent < lengthBytes);
    if (own - announced > WAKE_AFTER_BYTES || !(event instanceof HostEvent.Published)) {
      wakeReader();
    }
  }

  /**
   * The next event. A frame's bytes are valid until the next call.
   *
   * @throws IOException once the child has gone and all that it sent is read
   */
  public HostEvent receive(List<Channel> channels) throws IOException {
    int at = nextHeader();
    ring.get(at, header.array());
    int lengthBytes = MessageCodec.bodyBytes(header);
    MemorySegment body = take(at, Math.min(lengthBytes, PART_BYTES));
    if (lengthBytes > PART_BYTES) {
      body = MemorySegment.ofArray(new byte[lengthBytes]).copyFrom(body);
      for (long taken = PART_BYTES; taken < lengthBytes; taken += PART_BYTES) {
        body.asSlice(taken)
            .copyFrom(take(nextHeader(), (int) Math.min(lengthBytes - taken, PART_BYTES)));
      }
    }
    return HostEvent.CODEC.decode(header, body, channels);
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
      wakeSocket.write(wakeBytes.clear().limit(1));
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
      writerGone = wakeSocket.read(wakeBytes.clear()) < 0;
    } catch (IOException reset) {
      writerGone = true;
    }
  }

  private MemorySegment take(int at, int partBytes) {
    own += spanOf(partBytes);
    return memory.asSlice((long) at + MessageCodec.HEADER_BYTES, partBytes);
  }

  private static int spanOf(int partBytes) {
    return (MessageCodec.HEADER_BYTES + partBytes + 7) & -8;
  }

  private static int offsetOf(long count) {
    return (int) count & (CAPACITY_BYTES - 1);
  }
}

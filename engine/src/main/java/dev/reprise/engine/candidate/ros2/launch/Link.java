package dev.reprise.engine.candidate.ros2.launch;

import dev.reprise.engine.recording.delivery.Event;
import java.io.EOFException;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The connection to one launched process. The tap's link.hpp says what each packet holds. */
final class Link implements AutoCloseable {
  static final Duration POLL = Duration.ofMillis(50);

  private static final int HEADER_BYTES = 1 + Long.BYTES + 2 * Integer.BYTES;
  private static final int BUFFER_BYTES = 64 << 10;

  enum Op {
    JOIN,
    LOG,
    OPEN,
    CLOSE,
    INTRA_PROCESS,
    CHILD_ENDED,
    REST,
    ADMIT,
    ANNOUNCE,
    MESSAGE,
    TURN,
    FINISH,
    PROCEED
  }

  record Packet(Op op, long timeNs, Event event, byte[] payload) {}

  private final SocketChannel channel;
  private final Selector selector;
  private final SelectionKey key;
  private final ByteBuffer incoming = ByteBuffer.allocateDirect(BUFFER_BYTES).flip();
  private final List<ByteBuffer> outgoing = new ArrayList<>();

  Link(SocketChannel channel) throws IOException {
    this.channel = channel;
    selector = Selector.open();
    key = channel.configureBlocking(false).register(selector, SelectionKey.OP_READ);
  }

  /** The packet is held back until the next flush. */
  void send(Op op, long timeNs, Event event, byte[] payload) {
    byte[] fields = event.encode();
    outgoing.add(
        ByteBuffer.allocate(HEADER_BYTES + fields.length)
            .order(ByteOrder.LITTLE_ENDIAN)
            .put((byte) Event.numberOf(op))
            .putLong(timeNs)
            .putInt(fields.length)
            .putInt(payload.length)
            .put(fields)
            .flip());
    if (payload.length > 0) {
      outgoing.add(ByteBuffer.wrap(payload));
    }
  }

  void send(Op op, long timeNs, long... values) {
    send(op, timeNs, Event.of(Event.Kind.START).withValues(values), new byte[0]);
  }

  /** Sends one packet to a process that waits for it, ahead of those that are held back. */
  void sendNow(Op op, long value) {
    List<ByteBuffer> held = List.copyOf(outgoing);
    outgoing.clear();
    send(op, 0, value);
    flush(() -> {});
    outgoing.addAll(held);
  }

  /** If the process has ended, the next receive says so. */
  void flush(Runnable whileWaiting) {
    ByteBuffer[] parts = outgoing.toArray(ByteBuffer[]::new);
    outgoing.clear();
    try {
      while (parts.length > 0 && parts[parts.length - 1].hasRemaining()) {
        if (channel.write(parts) == 0) {
          await(SelectionKey.OP_WRITE, whileWaiting);
        }
      }
    } catch (IOException ended) {
      // There is nobody to send it to.
    }
  }

  /**
   * @param whileWaiting called after each {@link #POLL} in which nothing came; it may throw
   * @return null once the process has ended
   */
  @Nullable Packet receive(Runnable whileWaiting) {
    try {
      ByteBuffer header =
          ByteBuffer.wrap(read(HEADER_BYTES, whileWaiting)).order(ByteOrder.LITTLE_ENDIAN);
      Op op = Event.stored(Op.values(), header.get());
      long timeNs = header.getLong();
      Event event = Event.decode(MemorySegment.ofArray(read(header.getInt(), whileWaiting)));
      return new Packet(op, timeNs, event, read(header.getInt(), whileWaiting));
    } catch (IOException ended) {
      return null;
    }
  }

  @Override
  public void close() throws IOException {
    try (channel) {
      selector.close();
    }
  }

  private byte[] read(int sizeBytes, Runnable whileWaiting) throws IOException {
    byte[] bytes = new byte[sizeBytes];
    for (int filled = 0; filled < sizeBytes; ) {
      if (!incoming.hasRemaining()) {
        await(SelectionKey.OP_READ, whileWaiting);
        if (channel.read(incoming.clear()) < 0) {
          throw new EOFException();
        }
        incoming.flip();
      }
      int count = Math.min(incoming.remaining(), sizeBytes - filled);
      incoming.get(bytes, filled, count);
      filled += count;
    }
    return bytes;
  }

  private void await(int readiness, Runnable whileWaiting) throws IOException {
    key.interestOps(readiness);
    while (selector.select(_ -> {}, POLL.toMillis()) == 0) {
      whileWaiting.run();
    }
  }
}

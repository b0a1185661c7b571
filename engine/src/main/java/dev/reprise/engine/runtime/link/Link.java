package dev.reprise.engine.runtime.link;

import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import java.io.EOFException;
import java.io.IOException;
import java.io.Serializable;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.List;

/**
 * One end of a socket between two of Reprise's processes. Both ends are always the same build, so
 * the protocol has no version. One thread may read while others write.
 */
public final class Link implements AutoCloseable {
  private static final int BUFFER_BYTES = 256 << 10;
  private static final int MARK = -2;

  private final SocketChannel socket;
  private final ByteBuffer outgoing = ByteBuffer.allocateDirect(BUFFER_BYTES);
  private final ByteBuffer incoming = ByteBuffer.allocateDirect(BUFFER_BYTES).flip();

  public Link(SocketChannel socket) {
    this.socket = socket;
  }

  /** Buffers the frame; {@link #flush} or the next object sends it. */
  public synchronized void send(Frame frame) throws IOException {
    send(
        frame.channel().index(),
        frame.sequence(),
        frame.logTimeNs(),
        frame.publishTimeNs(),
        frame.data());
  }

  public synchronized void send(Serializable object) throws IOException {
    send(Envelope.OBJECT, 0, 0, 0, Envelope.serialize(object));
    flush();
  }

  /** Buffers something that costs far less than an object, and is received as the empty text. */
  public synchronized void sendMark() throws IOException {
    send(MARK, 0, 0, 0, MemorySegment.NULL);
  }

  public synchronized void flush() throws IOException {
    outgoing.flip();
    while (outgoing.hasRemaining()) {
      socket.write(outgoing);
    }
    outgoing.clear();
  }

  /**
   * The next {@link Frame}, whose bytes are valid until the next call, or object.
   *
   * @throws IOException also when the other end has gone
   */
  public Object receive(List<Channel> channels) throws IOException {
    fill(Envelope.HEADER_BYTES);
    int channel = incoming.getInt();
    int length = incoming.getInt();
    long sequence = incoming.getLong();
    long logTimeNs = incoming.getLong();
    long publishTimeNs = incoming.getLong();
    MemorySegment data = take(length);
    return switch (channel) {
      case MARK -> "";
      case Envelope.OBJECT -> Envelope.deserialize(data);
      default ->
          new Frame(
              channels.get(channel), sequence, logTimeNs, publishTimeNs, data, Frame.NOT_STORED);
    };
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }

  private void send(
      int channel, long sequence, long logTimeNs, long publishTimeNs, MemorySegment data)
      throws IOException {
    if (outgoing.remaining() < Envelope.HEADER_BYTES) {
      flush();
    }
    outgoing
        .putInt(channel)
        .putInt((int) data.byteSize())
        .putLong(sequence)
        .putLong(logTimeNs)
        .putLong(publishTimeNs);
    for (long sent = 0; sent < data.byteSize(); ) {
      if (!outgoing.hasRemaining()) {
        flush();
      }
      int part = (int) Math.min(outgoing.remaining(), data.byteSize() - sent);
      MemorySegment.copy(data, sent, MemorySegment.ofBuffer(outgoing), 0, part);
      outgoing.position(outgoing.position() + part);
      sent += part;
    }
  }

  private MemorySegment take(int length) throws IOException {
    if (length <= BUFFER_BYTES) {
      fill(length);
      MemorySegment data = MemorySegment.ofBuffer(incoming).asSlice(0, length);
      incoming.position(incoming.position() + length);
      return data;
    }
    byte[] large = new byte[length];
    for (int taken = 0; taken < length; ) {
      fill(1);
      int part = Math.min(incoming.remaining(), length - taken);
      incoming.get(large, taken, part);
      taken += part;
    }
    return MemorySegment.ofArray(large);
  }

  private void fill(int neededBytes) throws IOException {
    if (incoming.remaining() >= neededBytes) {
      return;
    }
    incoming.compact();
    while (incoming.position() < neededBytes) {
      if (socket.read(incoming) < 0) {
        throw new EOFException();
      }
    }
    incoming.flip();
  }
}

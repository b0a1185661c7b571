package dev.reprise.engine.runtime.link;

import dev.reprise.mcap.container.Channel;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.util.List;

/**
 * One end of a socket between two of Reprise's processes. One thread may read while others write.
 *
 * @param <S> the messages that this end sends
 * @param <R> the messages that it receives
 */
public final class Link<S extends Serializable, R extends Serializable> implements AutoCloseable {
  private static final int BUFFER_BYTES = 128 << 10;

  private final SocketChannel socket;
  private final MessageCodec<S> sent;
  private final MessageCodec<R> received;
  private final DataOutputStream output;
  private final DataInputStream input;

  public Link(SocketChannel socket, MessageCodec<S> sent, MessageCodec<R> received) {
    this.socket = socket;
    this.sent = sent;
    this.received = received;
    output =
        new DataOutputStream(
            new BufferedOutputStream(Channels.newOutputStream(socket), BUFFER_BYTES));
    input =
        new DataInputStream(new BufferedInputStream(Channels.newInputStream(socket), BUFFER_BYTES));
  }

  /** Buffers plain text, which a process of any other build can read too. */
  public synchronized void writeText(String text) throws IOException {
    output.writeUTF(text);
  }

  public String readText() throws IOException {
    return input.readUTF();
  }

  /** Buffers the message until the next {@link #send}. */
  public synchronized void write(S message) throws IOException {
    ByteBuffer header = ByteBuffer.allocate(MessageCodec.HEADER_BYTES);
    MemorySegment body = sent.encode(message, header);
    output.write(header.array());
    output.write(body.toArray(ValueLayout.JAVA_BYTE));
  }

  public synchronized void send(S message) throws IOException {
    write(message);
    output.flush();
  }

  /**
   * @param channels those on which frames may come
   * @throws IOException also when the other end has gone
   */
  public R receive(List<Channel> channels) throws IOException {
    ByteBuffer header = ByteBuffer.wrap(read(MessageCodec.HEADER_BYTES));
    return received.decode(
        header, MemorySegment.ofArray(read(MessageCodec.bodyBytes(header))), channels);
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }

  private byte[] read(int length) throws IOException {
    byte[] bytes = new byte[length];
    input.readFully(bytes);
    return bytes;
  }
}

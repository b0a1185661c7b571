package dev.reprise.engine.live.foxglove;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ByteChannel;
import java.nio.channels.SocketChannel;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A client's socket, with the limits that the library lacks: it would gather a handshake, the
 * fragments of a message and the answers to pings without end, and wait for ever for a handshake.
 */
final class LimitedSocket implements ByteChannel {
  static final int MAX_REQUEST_BYTES = 1 << 20;
  private static final int MAX_HANDSHAKE_BYTES = 32 << 10;
  private static final long HANDSHAKE_NS = TimeUnit.SECONDS.toNanos(10);

  private final SocketChannel socket;
  private final long acceptedNs = System.nanoTime();
  private final AtomicLong allowanceBytes = new AtomicLong(MAX_HANDSHAKE_BYTES);
  private volatile boolean admitted;
  private volatile long lastWriteNs = acceptedNs;

  LimitedSocket(SocketChannel socket) {
    this.socket = socket;
  }

  /** Resets the limit on unprocessed bytes, once those read so far have been handled. */
  void renewAllowance() {
    admitted = true;
    allowanceBytes.set(2L * MAX_REQUEST_BYTES);
  }

  boolean isHandshakeOverdue() {
    return !admitted && System.nanoTime() - acceptedNs > HANDSHAKE_NS;
  }

  long lastWriteNs() {
    return lastWriteNs;
  }

  @Override
  public int read(ByteBuffer target) throws IOException {
    int count = socket.read(target);
    if (count > 0 && allowanceBytes.addAndGet(-count) < 0) {
      throw new IOException("the client sent too much without finishing a request");
    }
    return count;
  }

  @Override
  public int write(ByteBuffer source) throws IOException {
    int count = socket.write(source);
    if (count > 0) {
      lastWriteNs = System.nanoTime();
    }
    return count;
  }

  @Override
  public boolean isOpen() {
    return socket.isOpen();
  }

  @Override
  public void close() {
    try {
      socket.close();
    } catch (IOException alreadyBroken) {
      // There is nothing more to release.
    }
  }
}

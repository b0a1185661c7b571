package dev.reprise.engine.runtime.processnode;

import dev.reprise.engine.base.RepriseException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A request while it is written. One is reused for all of a node's requests. */
final class Packet {
  static final int HEADER_BYTES = 8;
  static final int MAX_BODY_BYTES = 1 << 30;
  private static final int FIRST_BYTES = 4096;

  private ByteBuffer buffer = allocate(FIRST_BYTES);
  private Request request = Request.START;

  Packet begin(Request next) {
    request = next;
    buffer.clear().putInt(next.code).putInt(0);
    return this;
  }

  Request request() {
    return request;
  }

  /** The buffer, with room for this much more. An earlier result must no longer be written to. */
  ByteBuffer room(long bytes) {
    if (bytes > buffer.remaining()) {
      long neededBytes = buffer.position() + bytes;
      if (neededBytes > MAX_BODY_BYTES) {
        throw RepriseException.refused(
            "the inputs of one tick are over 1 GiB, which is the node protocol's limit");
      }
      buffer = allocate((int) Math.min(2 * neededBytes, MAX_BODY_BYTES)).put(buffer.flip());
    }
    return buffer;
  }

  Packet put(byte[] bytes) {
    room(bytes.length).put(bytes);
    return this;
  }

  ByteBuffer finish() {
    return buffer.putInt(Integer.BYTES, buffer.position() - HEADER_BYTES).flip();
  }

  static ByteBuffer allocate(int bytes) {
    return ByteBuffer.allocateDirect(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }
}

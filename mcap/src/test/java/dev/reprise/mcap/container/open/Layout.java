package dev.reprise.mcap.container.open;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.mcap.container.mcap.Mcap;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32;

/**
 * Composes MCAP bytes by hand, for layouts that the writer never makes. It computes no CRCs unless
 * asked.
 */
final class Layout {
  static final byte[] MAGIC = bytes(Mcap.MAGIC);
  static final byte[] HEADER = record(Mcap.HEADER, "", "by hand");
  static final byte[] CHANNEL = channel(1, "/a");
  static final byte[] DATA_END = record(Mcap.DATA_END, 0);

  private Layout() {}

  /** Each field is as wide as its Java type; strings get their length in front. */
  static byte[] bytes(Object... fields) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    for (Object field : fields) {
      ByteBuffer number = ByteBuffer.allocate(8).order(ByteOrder.LITTLE_ENDIAN);
      switch (field) {
        case Byte value -> number.put(value);
        case Short value -> number.putShort(value);
        case Integer value -> number.putInt(value);
        case Long value -> number.putLong(value);
        case String text ->
            out.writeBytes(bytes(text.getBytes(UTF_8).length, text.getBytes(UTF_8)));
        default -> out.writeBytes((byte[]) field);
      }
      out.write(number.array(), 0, number.position());
    }
    return out.toByteArray();
  }

  static byte[] record(int opcode, Object... fields) {
    byte[] content = bytes(fields);
    return bytes((byte) opcode, (long) content.length, content);
  }

  static byte[] channel(int id, String topic) {
    return record(Mcap.CHANNEL, (short) id, (short) 0, topic, "cdr", 0);
  }

  static byte[] message(int channelId, long timeNs) {
    return record(Mcap.MESSAGE, (short) channelId, 0, timeNs, timeNs, (byte) timeNs);
  }

  static byte[] at(long timeNs) {
    return message(1, timeNs);
  }

  static byte[] chunk(byte[]... records) {
    byte[] body = bytes((Object[]) records);
    return record(Mcap.CHUNK, 0L, 0L, (long) body.length, 0, "", (long) body.length, body);
  }

  static byte[] compressedChunk(String compression, byte[] stored, byte[] records) {
    CRC32 crc = new CRC32();
    crc.update(records);
    return record(
        Mcap.CHUNK,
        0L,
        0L,
        (long) records.length,
        (int) crc.getValue(),
        compression,
        (long) stored.length,
        stored);
  }

  static byte[] chunkIndex(
      long fileOffset, byte[] chunk, long startNs, long endNs, long messageIndexBytes) {
    return record(
        Mcap.CHUNK_INDEX,
        startNs,
        endNs,
        fileOffset,
        (long) chunk.length,
        0,
        messageIndexBytes,
        "",
        0L,
        0L);
  }

  /** Declares all messages to be on channel 1. */
  static byte[] statistics(long messages, int chunks) {
    return record(
        Mcap.STATISTICS, messages, (short) 0, 1, 0, 0, chunks, 1L, 9L, 10, (short) 1, messages);
  }

  /** The magic, the header, channel 1 and these records. */
  static byte[] data(byte[]... records) {
    return bytes(MAGIC, HEADER, CHANNEL, bytes((Object[]) records));
  }

  static byte[] finished(byte[] data, byte[]... summary) {
    long summaryStart = summary.length == 0 ? 0 : data.length + DATA_END.length;
    return bytes(
        data, DATA_END, bytes((Object[]) summary), record(Mcap.FOOTER, summaryStart, 0L, 0), MAGIC);
  }

  static byte[] mcap(byte[]... records) {
    return finished(data(records));
  }
}

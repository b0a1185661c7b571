package dev.reprise.mcap.container.open;

import static dev.reprise.mcap.container.open.Layout.bytes;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import net.jpountz.lz4.LZ4FrameOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;

/** ROS 1 bags built by hand. Two connections publish /a, and each message holds its own time. */
public final class Ros1Bags {
  private static final byte[] VERSION = "#ROSBAG V2.0\n".getBytes(UTF_8);

  private Ros1Bags() {}

  /** Even seconds go to connection 0, and odd ones to connection -1, the largest id. */
  public static byte[] indexed(String compression, int[]... secondsByChunk) throws IOException {
    int start = start(0, 0).length;
    byte[] body = {};
    byte[] index = bytes(connection(0), connection(-1));
    for (int[] seconds : secondsByChunk) {
      long position = (long) start + body.length;
      byte[] records = records(seconds);
      body = bytes(body, chunk(compression, records.length, compress(compression, records)));
      byte[] counts = {};
      for (int id : new int[] {0, -1}) {
        int[] own = Arrays.stream(seconds).filter(second -> -(second % 2) == id).toArray();
        byte[] entries =
            bytes(Arrays.stream(own).mapToObj(second -> bytes(second, 7, 0)).toArray());
        body = bytes(body, record(4, entries, "ver", 1, "conn", id, "count", own.length));
        counts = bytes(counts, id, own.length);
      }
      byte[] first = bytes(Arrays.stream(seconds).min().orElseThrow(), 7);
      byte[] last = bytes(Arrays.stream(seconds).max().orElseThrow(), 7);
      index =
          bytes(
              index,
              record(
                  6,
                  counts,
                  "ver",
                  1,
                  "chunk_pos",
                  position,
                  "start_time",
                  first,
                  "end_time",
                  last,
                  "count",
                  2));
    }
    return bytes(start(start + body.length, secondsByChunk.length), body, index);
  }

  static byte[] start(long indexOffset, int chunks, Object... moreFields) {
    byte[] header =
        bytes(
            fields(
                "op",
                new byte[] {3},
                "index_pos",
                indexOffset,
                "conn_count",
                2,
                "chunk_count",
                chunks),
            fields(moreFields));
    return bytes(VERSION, header.length, header, 0);
  }

  static byte[] records(int... seconds) {
    byte[] records = bytes(connection(0), connection(-1));
    for (int second : seconds) {
      records =
          bytes(records, record(2, bytes(second), "conn", -(second % 2), "time", bytes(second, 7)));
    }
    return records;
  }

  static byte[] chunk(String compression, int size, byte[] stored) {
    return record(5, stored, "compression", compression, "size", size);
  }

  static byte[] compress(String compression, byte[] records) throws IOException {
    ByteArrayOutputStream stored = new ByteArrayOutputStream();
    try (OutputStream out =
        switch (compression) {
          case "bz2" -> new BZip2CompressorOutputStream(stored, 1);
          case "lz4" ->
              new LZ4FrameOutputStream(
                  stored,
                  LZ4FrameOutputStream.BLOCKSIZE.SIZE_64KB,
                  LZ4FrameOutputStream.FLG.Bits.BLOCK_INDEPENDENCE,
                  LZ4FrameOutputStream.FLG.Bits.CONTENT_CHECKSUM);
          default -> stored;
        }) {
      out.write(records);
    }
    return stored.toByteArray();
  }

  private static byte[] connection(int id) {
    byte[] data =
        fields(
            "topic",
            "/before_remapping",
            "type",
            "std_msgs/Int32",
            "message_definition",
            "int32 data",
            "callerid",
            "/node" + -id);
    return record(7, data, "conn", id, "topic", "/a");
  }

  private static byte[] record(int op, byte[] data, Object... namesAndValues) {
    byte[] header = bytes(fields("op", new byte[] {(byte) op}), fields(namesAndValues));
    return bytes(header.length, header, data.length, data);
  }

  private static byte[] fields(Object... namesAndValues) {
    byte[] all = {};
    for (int i = 0; i < namesAndValues.length; i += 2) {
      Object value = namesAndValues[i + 1];
      byte[] field =
          bytes(
              (namesAndValues[i] + "=").getBytes(UTF_8),
              value instanceof String text ? text.getBytes(UTF_8) : value);
      all = bytes(all, field.length, field);
    }
    return all;
  }
}

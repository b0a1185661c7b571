package dev.reprise.mcap.container.rosbag;

import com.fasterxml.jackson.databind.util.ByteBufferBackedInputStream;
import dev.reprise.mcap.container.HeapLimit;
import dev.reprise.mcap.container.block.FrameTable;
import dev.reprise.mcap.container.io.DamageException;
import dev.reprise.mcap.container.io.FilePosition;
import dev.reprise.mcap.container.io.NativeBuffer;
import dev.reprise.mcap.container.mcap.Chunks;
import dev.reprise.mcap.container.mcap.Lz4Frames;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.function.Consumer;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;

/** Unpacks chunks and lists their messages. */
final class BagChunks {
  static final String UNCOMPRESSED = "none";
  private static final int TRANSFER_BYTES = 64 << 10;

  private BagChunks() {}

  /** The chunk's records, held in {@code buffer}. */
  static MemorySegment unpack(BagRecord chunk, NativeBuffer buffer) {
    FilePosition place = chunk.place();
    long declaredBytes = chunk.header().u32("size");
    place.requireWithinLimit("a decompressed chunk", declaredBytes);
    String compression = chunk.header().text("compression");
    MemorySegment stored = chunk.data();
    MemorySegment records =
        switch (compression) {
          case UNCOMPRESSED -> buffer.reserve(stored.byteSize()).copyFrom(stored);
          case "lz4" ->
              Lz4Frames.decompress(
                  stored,
                  room(
                      buffer,
                      Math.min(declaredBytes, stored.byteSize() * Chunks.MAX_LZ4_RATIO),
                      place),
                  place);
          case "bz2" -> bz2(stored, declaredBytes, buffer, place);
          default ->
              throw new DamageException(
                  "%s has a chunk at byte %s whose compression is \"%.40s\". Only bz2, lz4 and none can be read."
                      .formatted(place.path(), place.fileOffset(), compression));
        };
    if (records.byteSize() != declaredBytes) {
      throw place.damaged(
          "the chunk declares %s bytes of records, but holds %s"
              .formatted(declaredBytes, records.byteSize()));
    }
    return records;
  }

  private static MemorySegment room(NativeBuffer buffer, long sizeBytes, FilePosition place) {
    place.requireRoom(HeapLimit.CHUNK, "The decompressed chunk", sizeBytes);
    return buffer.reserve(sizeBytes);
  }

  /**
   * bz2 has no limit on its compression ratio, so the declared size is allocated only after much
   * data has really come out.
   */
  private static MemorySegment bz2(
      MemorySegment stored, long declaredBytes, NativeBuffer buffer, FilePosition place) {
    byte[] transfer = new byte[TRANSFER_BYTES];
    long filledBytes = 0;
    try (InputStream in =
        new BZip2CompressorInputStream(new ByteBufferBackedInputStream(stored.asByteBuffer()))) {
      for (int length = in.read(transfer); length >= 0; length = in.read(transfer)) {
        long neededBytes = filledBytes + length;
        if (neededBytes > declaredBytes) {
          throw place.damaged(
              "the chunk holds more than the %s bytes it declares".formatted(declaredBytes));
        }
        if (neededBytes > buffer.capacityBytes()) {
          try (NativeBuffer larger = new NativeBuffer()) {
            long grownBytes =
                neededBytes > NativeBuffer.LARGE_BYTES ? declaredBytes : 4 * neededBytes;
            room(larger, Math.min(declaredBytes, grownBytes), place)
                .copyFrom(buffer.reserve(filledBytes));
            buffer.swap(larger);
          }
        }
        MemorySegment.copy(
            transfer, 0, buffer.reserve(neededBytes), ValueLayout.JAVA_BYTE, filledBytes, length);
        filledBytes = neededBytes;
      }
    } catch (IOException e) {
      throw place.damaged("the chunk's bz2 data cannot be decompressed (" + e.getMessage() + ")");
    }
    return buffer.reserve(filledBytes);
  }

  /** At damage it throws, and leaves the messages before that in the table. */
  static void tabulate(
      MemorySegment records,
      FilePosition place,
      Connections connections,
      Consumer<BagRecord> onConnection,
      FrameTable into) {
    into.reset(records);
    BagRecord.Source source = BagRecord.in(records);
    for (long offset = 0; offset < records.byteSize(); ) {
      BagRecord record = BagRecord.at(source, offset, place);
      if (record.op() == BagRecord.CONNECTION) {
        onConnection.accept(record);
      } else {
        BagFields header = record.require(BagRecord.MESSAGE).header();
        long timeNs = header.timeNs("time");
        int channelIndex = connections.channel(header.u32("conn"), place).index();
        place.requireRoom(HeapLimit.CHUNK_MESSAGES, "The start of the chunk", into.size());
        into.add(
            channelIndex,
            0,
            timeNs,
            timeNs,
            (int) record.dataOffset(),
            (int) record.data().byteSize());
      }
      offset = record.endOffset();
    }
  }
}

package dev.reprise.mcap.container.mcap;

import com.github.luben.zstd.Zstd;
import dev.reprise.mcap.container.HeapLimit;
import dev.reprise.mcap.container.io.DamageException;
import dev.reprise.mcap.container.io.FilePosition;
import dev.reprise.mcap.container.io.NativeBuffer;
import java.lang.foreign.MemorySegment;
import java.util.zip.CRC32;

/** Unpacks chunks. */
public final class Chunks {
  // The most that one stored byte can stand for: a 4-byte zstd block repeats a byte 128 Ki times,
  // and each further length byte of an lz4 match adds 255.
  public static final long MAX_ZSTD_RATIO = 32 << 10;
  public static final long MAX_LZ4_RATIO = 255;

  private Chunks() {}

  /**
   * The chunk's records, their size and CRC checked.
   *
   * @param chunk parsed from native memory
   * @param buffer holds the result if the chunk is compressed, and is untouched otherwise
   */
  public static MemorySegment unpack(
      McapRecord.Chunk chunk, NativeBuffer buffer, FilePosition place) {
    place.requireWithinLimit("a decompressed chunk", chunk.uncompressedBytes());
    Compression compression =
        Compression.named(chunk.compression())
            .orElseThrow(
                () ->
                    new DamageException(
                        "%s has a chunk at byte %s whose compression is \"%.40s\". Only zstd, lz4 and none can be read."
                            .formatted(place.path(), place.fileOffset(), chunk.compression())));
    MemorySegment records =
        switch (compression) {
          case NONE -> chunk.records();
          case ZSTD -> zstd(chunk.records(), room(chunk, MAX_ZSTD_RATIO, buffer, place), place);
          case LZ4 ->
              Lz4Frames.decompress(
                  chunk.records(), room(chunk, MAX_LZ4_RATIO, buffer, place), place);
        };
    if (records.byteSize() != chunk.uncompressedBytes()) {
      throw place.damaged(
          "the chunk declares %s bytes of records, but holds %s"
              .formatted(chunk.uncompressedBytes(), records.byteSize()));
    }
    if (chunk.uncompressedCrc() != 0) {
      CRC32 crc = new CRC32();
      crc.update(records.asByteBuffer());
      place.requireCrc("the chunk", chunk.uncompressedCrc(), crc.getValue());
    }
    return records;
  }

  private static MemorySegment room(
      McapRecord.Chunk chunk, long maxRatio, NativeBuffer buffer, FilePosition place) {
    if (chunk.uncompressedBytes() > chunk.records().byteSize() * maxRatio) {
      throw place.damaged(
          "the chunk declares %s bytes of records, more than its %s compressed bytes can hold"
              .formatted(chunk.uncompressedBytes(), chunk.records().byteSize()));
    }
    place.requireRoom(HeapLimit.CHUNK, "The decompressed chunk", chunk.uncompressedBytes());
    return buffer.reserve(chunk.uncompressedBytes());
  }

  private static MemorySegment zstd(
      MemorySegment source, MemorySegment target, FilePosition place) {
    long result =
        Zstd.decompressUnsafe(
            target.address(), target.byteSize(), source.address(), source.byteSize());
    if (Zstd.isError(result)) {
      throw place.damaged(
          "the chunk's zstd data cannot be decompressed (" + Zstd.getErrorName(result) + ")");
    }
    return target.asSlice(0, result);
  }
}

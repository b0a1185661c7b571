package dev.reprise.mcap.container.rosbag;

import dev.reprise.mcap.container.HeapLimit;
import dev.reprise.mcap.container.io.FilePosition;
import dev.reprise.mcap.container.io.InputFile;
import dev.reprise.mcap.container.io.NativeBuffer;
import java.lang.foreign.MemorySegment;

/**
 * A record's header, and where its data lies. The data may run past the end of the source.
 *
 * @param place the record itself, or the chunk that holds it
 */
record BagRecord(
    Source source, FilePosition place, BagFields header, long dataOffset, long dataBytes) {
  static final int MESSAGE = 2;
  static final int BAG_HEADER = 3;
  static final int INDEX_DATA = 4;
  static final int CHUNK = 5;
  static final int CHUNK_INFO = 6;
  static final int CONNECTION = 7;

  /** What records are read from: the file, or an unpacked chunk. */
  interface Source {
    /** Valid until the next call. Throws where the bytes end too soon. */
    MemorySegment slice(long offset, long length, FilePosition place);
  }

  static Source in(InputFile file, NativeBuffer buffer) {
    return (offset, length, place) -> {
      if (length > file.sizeBytes() - offset) {
        throw file.at(file.sizeBytes())
            .cut("the record at byte %s is incomplete".formatted(place.fileOffset()));
      }
      place.requireWithinLimit("a record", length);
      place.requireRoom(HeapLimit.CHUNK, "The record", length);
      return file.read(offset, buffer.reserve(length));
    };
  }

  static Source in(MemorySegment chunk) {
    return (offset, length, place) -> {
      if (length > chunk.byteSize() - offset) {
        throw place.damaged("a record runs past the end of the chunk");
      }
      return chunk.asSlice(offset, length);
    };
  }

  static BagRecord at(Source source, long offset, FilePosition place) {
    long headerBytes = BagFields.u32(source.slice(offset, Integer.BYTES, place), 0);
    BagFields.requireWithinLimit(headerBytes, place);
    MemorySegment rest = source.slice(offset + Integer.BYTES, headerBytes + Integer.BYTES, place);
    return new BagRecord(
        source,
        place,
        new BagFields(rest.asSlice(0, headerBytes), place),
        offset + Integer.BYTES + rest.byteSize(),
        BagFields.u32(rest, headerBytes));
  }

  int op() {
    return header.u8("op");
  }

  long endOffset() {
    return dataOffset + dataBytes;
  }

  MemorySegment data() {
    return source.slice(dataOffset, dataBytes, place);
  }

  /** The data of an index record, which is {@code count} entries of one size. */
  MemorySegment entries(int entryBytes) {
    if (header.u32("ver") != 1 || header.u32("count") * entryBytes != dataBytes) {
      throw place.damaged(
          "an index record of version %s declares %s entries in %s bytes"
              .formatted(header.u32("ver"), header.u32("count"), dataBytes));
    }
    return data();
  }

  BagRecord require(int expectedOp) {
    if (op() != expectedOp) {
      throw place.damaged(
          "a record of type %s lies where one of type %s belongs".formatted(op(), expectedOp));
    }
    return this;
  }
}

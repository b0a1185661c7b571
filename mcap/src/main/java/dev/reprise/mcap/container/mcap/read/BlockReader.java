package dev.reprise.mcap.container.mcap.read;

import static dev.reprise.mcap.container.io.LittleEndian.LONG;

import dev.reprise.mcap.container.HeapLimit;
import dev.reprise.mcap.container.block.BlockLoader;
import dev.reprise.mcap.container.block.FrameTable;
import dev.reprise.mcap.container.io.FilePosition;
import dev.reprise.mcap.container.io.InputFile;
import dev.reprise.mcap.container.io.NativeBuffer;
import dev.reprise.mcap.container.mcap.Chunks;
import dev.reprise.mcap.container.mcap.Mcap;
import dev.reprise.mcap.container.mcap.McapRecord;
import dev.reprise.mcap.container.mcap.MemoryRecords;
import dev.reprise.mcap.container.mcap.RecordParser;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.util.function.BiConsumer;

/** Loads a block, and checks it against what was learned on opening. It keeps no state. */
final class BlockReader implements BlockLoader {
  private final InputFile file;
  private final FileContents contents;

  BlockReader(InputFile file, FileContents contents) {
    this.file = file;
    this.contents = contents;
  }

  @Override
  public void load(int blockIndex, FrameTable into, NativeBuffer scratch) {
    read(contents.blocks.get(blockIndex), into, scratch);
  }

  /** Returns the block as the file stores it, valid until either buffer is next used. */
  MemorySegment read(StoredBlock block, FrameTable into, NativeBuffer scratch) {
    FilePosition place = file.at(block.fileOffset());
    long storedBytes = block.endOffset() - block.fileOffset();
    place.requireWithinLimit("a record", Math.max(0, storedBytes - Mcap.PREFIX_BYTES));
    place.requireRoom(HeapLimit.CHUNK, "The record", storedBytes);
    MemorySegment stored = file.read(block.fileOffset(), into.buffer().reserve(storedBytes));
    MemorySegment records = stored;
    if (block.isChunk()) {
      McapRecord.Chunk chunk = parseChunk(stored, place);
      records = Chunks.unpack(chunk, scratch, place);
      if (!chunk.compression().isEmpty()) {
        into.buffer().swap(scratch);
      }
    }
    tabulate(records, place, contents.catalog, contents.catalog::check, into);
    requireAsIndexed(block, into, place);
    return stored;
  }

  private void requireAsIndexed(StoredBlock block, FrameTable into, FilePosition place) {
    for (int row = 0; row < into.size(); row++) {
      if (!block.admits(into.channelId(row), into.logTimeNs(row))) {
        throw place.damaged(
            "the index of the chunk leaves out its message on %s at %s ns"
                .formatted(
                    contents.catalog.describe(into.channelId(row)),
                    Long.toUnsignedString(into.logTimeNs(row))));
      }
    }
  }

  private static McapRecord.Chunk parseChunk(MemorySegment stored, FilePosition place) {
    long contentBytes = stored.byteSize() - Mcap.PREFIX_BYTES;
    if (contentBytes < 0
        || stored.get(ValueLayout.JAVA_BYTE, 0) != Mcap.CHUNK
        || stored.get(LONG, 1) != contentBytes) {
      throw place.damaged(
          "the index lists a chunk of %s bytes, which is not what lies there"
              .formatted(stored.byteSize()));
    }
    return (McapRecord.Chunk)
        RecordParser.parse(Mcap.CHUNK, stored.asSlice(Mcap.PREFIX_BYTES), place);
  }

  /** Lists the messages among {@code records}, and hands each schema and channel on. */
  static void tabulate(
      MemorySegment records,
      FilePosition place,
      Catalog catalog,
      BiConsumer<McapRecord, FilePosition> onDefinition,
      FrameTable into) {
    into.reset(records);
    for (MemoryRecords record = new MemoryRecords(records, place); record.next(); ) {
      int opcode = record.opcode();
      if (opcode == Mcap.MESSAGE) {
        ByteBuffer bytes = record.fields();
        int fields = record.contentOffset();
        int dataLength = record.contentBytes() - Mcap.MESSAGE_FIELD_BYTES;
        if (dataLength < 0) {
          throw place.damaged(
              "a message record has only %s bytes".formatted(record.contentBytes()));
        }
        int channelId = Short.toUnsignedInt(bytes.getShort(fields));
        catalog.requireChannel(channelId, place);
        place.requireRoom(HeapLimit.CHUNK_MESSAGES, "The start of the chunk", into.size());
        into.add(
            channelId,
            bytes.getInt(fields + 2),
            bytes.getLong(fields + 6),
            bytes.getLong(fields + 14),
            fields + Mcap.MESSAGE_FIELD_BYTES,
            dataLength);
      } else if (opcode == Mcap.SCHEMA || opcode == Mcap.CHANNEL) {
        onDefinition.accept(record.parse(), place);
      } else if (!Mcap.isUnknown(opcode)) {
        throw place.damaged("a record of type %s is out of place in a chunk".formatted(opcode));
      }
    }
  }
}

package dev.reprise.mcap.container.rosbag;

import dev.reprise.mcap.container.HeapLimit;
import dev.reprise.mcap.container.block.BlockTally;
import dev.reprise.mcap.container.block.FrameTable;
import dev.reprise.mcap.container.io.DamageException;
import dev.reprise.mcap.container.io.FilePosition;
import dev.reprise.mcap.container.io.InputFile;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Where a bag's chunks lie and what they hold, from its index or else from reading them. */
final class BagContents {
  private static final int COUNT_ENTRY_BYTES = 8;

  /**
   * @param salvaged an uncompressed chunk that is read as far as its records are whole
   */
  record Chunk(long fileOffset, BlockTally tally, boolean salvaged) {}

  final Connections connections = new Connections();
  final List<Chunk> chunks = new ArrayList<>();
  final Set<String> compressions = new TreeSet<>();
  long indexOffset;
  @Nullable String damage;

  private BagContents() {}

  static BagContents of(InputFile file, BagRecord bagHeader) {
    BagContents contents = new BagContents();
    try {
      contents.readIndex(file, bagHeader);
      return contents;
    } catch (DamageException indexDamage) {
      BagContents scanned = new BagContents();
      scanned.damage = indexDamage.getMessage();
      try {
        scanned.scan(file, bagHeader);
      } catch (DamageException earlier) {
        scanned.damage = earlier.getMessage();
      }
      return scanned;
    }
  }

  private void readIndex(InputFile file, BagRecord bagHeader) {
    BagFields declared = bagHeader.header();
    indexOffset = declared.bits64("index_pos");
    if (indexOffset == 0) {
      throw unindexed(file);
    }
    if (indexOffset > file.sizeBytes()) {
      throw file.at(file.sizeBytes()).cut("its index should start at byte " + indexOffset);
    }
    if (indexOffset < bagHeader.endOffset()) {
      throw bagHeader
          .place()
          .damaged("its index cannot start at byte " + Long.toUnsignedString(indexOffset));
    }
    long offset = indexOffset;
    for (long i = 0; i < declared.u32("conn_count") + declared.u32("chunk_count"); i++) {
      BagRecord record = BagRecord.at(bagHeader.source(), offset, file.at(offset));
      if (i < declared.u32("conn_count")) {
        connections.define(record.require(BagRecord.CONNECTION));
      } else {
        chunks.add(listedChunk(record.require(BagRecord.CHUNK_INFO)));
      }
      offset = record.endOffset();
    }
    if (offset != file.sizeBytes()) {
      throw file.at(offset)
          .damaged("%s bytes follow the end of its index".formatted(file.sizeBytes() - offset));
    }
    chunks.sort(Comparator.comparingLong(Chunk::fileOffset));
    if (startOffset(0) != bagHeader.endOffset()) {
      throw file.at(bagHeader.endOffset())
          .damaged("its index does not list the chunk that lies there");
    }
    for (int i = 0; i < chunks.size(); i++) {
      BagRecord chunk = BagRecord.at(bagHeader.source(), startOffset(i), file.at(startOffset(i)));
      if (chunk.require(BagRecord.CHUNK).endOffset() > startOffset(i + 1)) {
        throw chunk.place().damaged("the chunk overlaps what its index lists next");
      }
      noteCompression(chunk);
    }
  }

  /** Of a chunk, or after the last one of the index. */
  long startOffset(int chunkIndex) {
    return chunkIndex < chunks.size() ? chunks.get(chunkIndex).fileOffset() : indexOffset;
  }

  private Chunk listedChunk(BagRecord info) {
    BlockTally tally = new BlockTally();
    MemorySegment counts = info.entries(COUNT_ENTRY_BYTES);
    for (long entry = 0; entry < counts.byteSize(); entry += COUNT_ENTRY_BYTES) {
      tally.add(
          connections.channel(BagFields.u32(counts, entry), info.place()).index(),
          BagFields.u32(counts, entry + Integer.BYTES),
          info.header().timeNs("start_time"));
    }
    tally.include(info.header().timeNs("end_time"));
    return new Chunk(info.header().bits64("chunk_pos"), tally, false);
  }

  private void scan(InputFile file, BagRecord bagHeader) {
    try (FrameTable table = new FrameTable()) {
      for (long offset = bagHeader.endOffset(); offset < file.sizeBytes(); ) {
        BagRecord record = BagRecord.at(bagHeader.source(), offset, file.at(offset));
        switch (record.op()) {
          case BagRecord.INDEX_DATA, BagRecord.CHUNK_INFO -> {}
          case BagRecord.CONNECTION -> connections.define(record);
          default -> scanChunk(file, record.require(BagRecord.CHUNK), table);
        }
        offset = record.endOffset();
      }
    }
  }

  private void scanChunk(InputFile file, BagRecord chunk, FrameTable table) {
    FilePosition place = chunk.place();
    // A recorder fills in the sizes only when it closes the chunk.
    boolean stillOpen =
        chunk.dataBytes() == 0
            && chunk.dataOffset() < file.sizeBytes()
            && chunk.header().u32("size") == 0;
    if (stillOpen || chunk.endOffset() > file.sizeBytes()) {
      if (chunk.header().text("compression").equals(BagChunks.UNCOMPRESSED)) {
        salvage(file, chunk, table);
      }
      throw file.at(file.sizeBytes())
          .cut("the chunk at byte %s is incomplete".formatted(place.fileOffset()));
    }
    BagChunks.tabulate(
        BagChunks.unpack(chunk, table.buffer()), place, connections, connections::define, table);
    chunks.add(new Chunk(place.fileOffset(), BlockTally.of(table), false));
    noteCompression(chunk);
  }

  private void salvage(InputFile file, BagRecord chunk, FrameTable table) {
    tabulateUnfinished(file, chunk, connections::define, table);
    chunks.add(new Chunk(chunk.place().fileOffset(), BlockTally.of(table), true));
  }

  /** Lists the whole messages of an uncompressed chunk that runs to the end of the file. */
  void tabulateUnfinished(
      InputFile file, BagRecord chunk, Consumer<BagRecord> onConnection, FrameTable into) {
    long restBytes = file.sizeBytes() - chunk.dataOffset();
    chunk.place().requireWithinLimit("an unfinished chunk", restBytes);
    chunk.place().requireRoom(HeapLimit.CHUNK, "The unfinished chunk", restBytes);
    MemorySegment rest = file.read(chunk.dataOffset(), into.buffer().reserve(restBytes));
    try {
      BagChunks.tabulate(rest, chunk.place(), connections, onConnection, into);
    } catch (DamageException _) {
      // The last record is the cut one, and the cut is reported as the bag's damage.
    }
  }

  private void noteCompression(BagRecord chunk) {
    String compression = chunk.header().text("compression");
    if (!compression.equals(BagChunks.UNCOMPRESSED)) {
      compressions.add(compression);
    }
  }

  private static DamageException unindexed(InputFile file) {
    return new DamageException(
        "%s ends at byte %s without an index: its recorder was stopped or still runs. Once that has stopped, run \"rosbag reindex\" on it. %s"
            .formatted(file.path(), file.sizeBytes(), DamageException.RECOVERY));
  }
}

package dev.reprise.mcap.container.mcap.read;

import dev.reprise.mcap.container.block.FrameTable;
import dev.reprise.mcap.container.io.DamageException;
import dev.reprise.mcap.container.io.FilePosition;
import dev.reprise.mcap.container.io.FileWindow;
import dev.reprise.mcap.container.io.InputFile;
import dev.reprise.mcap.container.io.NativeBuffer;
import dev.reprise.mcap.container.mcap.Chunks;
import dev.reprise.mcap.container.mcap.FileRecords;
import dev.reprise.mcap.container.mcap.Mcap;
import dev.reprise.mcap.container.mcap.McapRecord;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Learns a file's contents by reading all of it, up to the first damage. */
final class FullScan {
  private static final long RUN_BYTES = 1 << 20;

  private final InputFile file;
  private final FileContents contents = new FileContents();

  // The block being gathered; it has no records while its offsets are equal.
  private long blockOffset;
  private long blockEndOffset;
  private long startNs = -1;
  private long endNs;
  private BitSet channelIds = new BitSet();

  private FullScan(InputFile file) {
    this.file = file;
  }

  /**
   * @param summary null when the footer is missing or the summary is damaged
   */
  static FileContents open(InputFile file, @Nullable Summary summary, NativeBuffer buffer) {
    FullScan scan = new FullScan(file);
    FileContents contents = scan.contents;
    try {
      scan.readData(
          new FileWindow(
              file, buffer, summary == null ? file.sizeBytes() : summary.start.fileOffset()),
          summary != null);
      if (summary != null) {
        summary.definitions.forEach(record -> contents.catalog.define(record, summary.start));
        contents.requireAsDeclared(summary);
      } else if (contents.dataEndOffset < 0) {
        throw file.at(file.sizeBytes()).cut("it ends without the records that finish a recording");
      }
    } catch (DamageException e) {
      contents.damage = e.getMessage();
    }
    return contents;
  }

  private void readData(FileWindow window, boolean pastDataEnd) {
    FileRecords records = new FileRecords(window, Mcap.MAGIC_BYTES);
    try (FrameTable table = new FrameTable();
        NativeBuffer scratch = new NativeBuffer()) {
      while ((pastDataEnd || contents.dataEndOffset < 0) && records.next()) {
        boolean inData = records.fileOffset() > Mcap.MAGIC_BYTES && contents.dataEndOffset < 0;
        if (inData && records.opcode() == Mcap.MESSAGE) {
          addLooseMessage(records);
        } else {
          endBlock(false);
          if (inData && records.opcode() == Mcap.CHUNK) {
            addChunk(records, table, scratch);
          } else {
            contents.note(records);
          }
        }
      }
    } finally {
      endBlock(false);
    }
  }

  private void addLooseMessage(FileRecords records) {
    var message = (McapRecord.Message) records.parse();
    contents.catalog.requireChannel(message.channelId(), records.place());
    if (records.endOffset() - blockOffset > RUN_BYTES) {
      endBlock(false);
    }
    if (blockOffset == blockEndOffset) {
      blockOffset = records.fileOffset();
    }
    blockEndOffset = records.endOffset();
    addFrame(message.channelId(), message.logTimeNs());
  }

  private void addChunk(FileRecords records, FrameTable table, NativeBuffer scratch) {
    var chunk = (McapRecord.Chunk) records.parse();
    FilePosition place = file.at(records.fileOffset());
    BlockReader.tabulate(
        Chunks.unpack(chunk, scratch, place),
        place,
        contents.catalog,
        contents.catalog::define,
        table);
    for (int row = 0; row < table.size(); row++) {
      addFrame(table.channelId(row), table.logTimeNs(row));
    }
    contents.noteCompression(chunk.compression());
    blockOffset = records.fileOffset();
    blockEndOffset = records.endOffset();
    endBlock(true);
  }

  private void addFrame(int channelId, long logTimeNs) {
    contents.frameCounts.add(channelId, 1);
    channelIds.set(channelId);
    startNs = Long.compareUnsigned(logTimeNs, startNs) < 0 ? logTimeNs : startNs;
    endNs = Long.compareUnsigned(logTimeNs, endNs) > 0 ? logTimeNs : endNs;
  }

  private void endBlock(boolean isChunk) {
    if (blockOffset == blockEndOffset) {
      return;
    }
    boolean empty = channelIds.isEmpty();
    StoredBlock block =
        new StoredBlock(
            blockOffset, blockEndOffset, isChunk, empty ? 0 : startNs, endNs, channelIds);
    contents.blocks.add(block);
    if (!empty) {
      contents.cover(block);
    }
    blockOffset = blockEndOffset;
    startNs = -1;
    endNs = 0;
    channelIds = new BitSet();
  }
}

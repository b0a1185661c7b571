package dev.reprise.mcap.container.mcap.read;

import dev.reprise.mcap.container.block.BlockLoader;
import dev.reprise.mcap.container.block.FrameTable;
import dev.reprise.mcap.container.io.FilePosition;
import dev.reprise.mcap.container.io.FileWindow;
import dev.reprise.mcap.container.io.InputFile;
import dev.reprise.mcap.container.io.NativeBuffer;
import dev.reprise.mcap.container.mcap.FileRecords;
import dev.reprise.mcap.container.mcap.Mcap;
import dev.reprise.mcap.container.mcap.McapRecord;
import dev.reprise.mcap.container.mcap.StoredAttachment;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.BitSet;
import java.util.zip.CRC32;

/**
 * One pass that accounts for every byte of a file. A walk moves through the data section in file
 * order and catches up whenever a block beyond it is loaded, so blocks loaded in file order are
 * read once. The walk sees every record between blocks, so nothing can hide from a false index.
 */
final class Audit implements BlockLoader {
  private final InputFile file;
  private final FileContents contents;
  private final BlockReader reader;
  private final CRC32 dataCrc = new CRC32();
  private final FrameCounts frameCounts = new FrameCounts();

  /**
   * For each block, the sum of its messages' fingerprints minus that of its message indexes. It
   * must end at zero.
   */
  private final long[] indexBalances;

  private final BitSet indexedBlocks = new BitSet();
  private int walkedBlocks;
  private long walkedOffset;

  Audit(InputFile file, FileContents contents) {
    this.file = file;
    this.contents = contents;
    reader = new BlockReader(file, contents);
    indexBalances = new long[contents.blocks.size()];
  }

  @Override
  public void load(int blockIndex, FrameTable into, NativeBuffer scratch) {
    StoredBlock block = contents.blocks.get(blockIndex);
    boolean ahead = blockIndex >= walkedBlocks;
    if (ahead) {
      catchUp(blockIndex, block.fileOffset(), scratch);
    }
    MemorySegment stored = reader.read(block, into, scratch);
    if (ahead) {
      if (contents.dataSectionCrc != 0) {
        dataCrc.update(stored.asByteBuffer());
      }
      walkedBlocks++;
      walkedOffset = block.endOffset();
    }
    indexBalances[blockIndex] += count(into);
  }

  /** Returns the sum of their fingerprints. */
  private long count(FrameTable frames) {
    long sum = 0;
    for (int row = 0; row < frames.size(); row++) {
      frameCounts.add(frames.channelId(row), 1);
      sum += fingerprint(frames.channelId(row), frames.logTimeNs(row));
    }
    return sum;
  }

  @Override
  public void finish(NativeBuffer scratch) {
    catchUp(contents.blocks.size(), contents.dataEndOffset, scratch);
    FilePosition end = file.at(contents.dataEndOffset);
    frameCounts.requireAsDeclared(contents.frameCounts, contents.catalog, end);
    for (int index = indexedBlocks.nextSetBit(0);
        index >= 0;
        index = indexedBlocks.nextSetBit(index + 1)) {
      if (indexBalances[index] != 0) {
        throw file.at(contents.blocks.get(index).fileOffset())
            .damaged("the chunk's messages are not those that its message indexes list");
      }
    }
    end.requireCrc("the data section that ends there", contents.dataSectionCrc, dataCrc.getValue());
    if (Summary.check(file, scratch).isEmpty()) {
      throw file.at(file.sizeBytes()).damaged("its footer changed while it was open");
    }
  }

  /** Walks up to a block, or to the end of the data. Blocks on the way are checked when loaded. */
  private void catchUp(int blockIndex, long fileOffset, NativeBuffer scratch) {
    while (walkedBlocks < blockIndex) {
      StoredBlock passed = contents.blocks.get(walkedBlocks);
      walkGap(new FileWindow(file, scratch, passed.fileOffset()));
      addToCrc(new FileWindow(file, scratch, passed.endOffset()));
      walkedBlocks++;
    }
    walkGap(new FileWindow(file, scratch, fileOffset));
  }

  private void walkGap(FileWindow window) {
    FileRecords records = new FileRecords(window, Math.max(walkedOffset, Mcap.MAGIC_BYTES));
    while (records.next()) {
      switch (records.opcode()) {
        case Mcap.SCHEMA, Mcap.CHANNEL -> contents.catalog.check(records.parse(), records.place());
        case Mcap.MESSAGE_INDEX -> subtract((McapRecord.MessageIndex) records.parse());
        case Mcap.HEADER -> requireExpected(records.fileOffset() == Mcap.MAGIC_BYTES, records);
        case Mcap.METADATA ->
            requireExpected(contents.metadataByOffset.containsKey(records.fileOffset()), records);
        case Mcap.ATTACHMENT -> {
          StoredAttachment attachment = records.attachment();
          requireExpected(
              attachment.equals(contents.attachmentsByOffset.get(records.fileOffset())), records);
          attachment.checkCrc(window);
        }
        default -> requireExpected(Mcap.isUnknown(records.opcode()), records);
      }
    }
    addToCrc(window);
  }

  private static void requireExpected(boolean expected, FileRecords records) {
    if (!expected) {
      throw records
          .place()
          .damaged("the index does not account for a record of type " + records.opcode());
    }
  }

  private void addToCrc(FileWindow window) {
    if (contents.dataSectionCrc != 0) {
      window.update(dataCrc, walkedOffset, window.endOffset());
    }
    walkedOffset = window.endOffset();
  }

  /** rosbag2 writes no CRCs by default; its message indexes are the only check on its times. */
  private void subtract(McapRecord.MessageIndex index) {
    int blockIndex = walkedBlocks - 1;
    long entryCount = index.entries().byteSize() / McapRecord.MessageIndex.ENTRY_BYTES;
    if (blockIndex < 0 || entryCount == 0) {
      return;
    }
    indexedBlocks.set(blockIndex);
    ByteBuffer entries = index.entries().asByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
    long sum = 0;
    for (int entry = 0; entry < entryCount; entry++) {
      sum +=
          fingerprint(
              index.channelId(), entries.getLong(entry * McapRecord.MessageIndex.ENTRY_BYTES));
    }
    indexBalances[blockIndex] -= sum;
  }

  /** Scrambled, so that two changes are unlikely to cancel out in a sum. */
  private static long fingerprint(int channelId, long logTimeNs) {
    long goldenRatio = 0x9E37_79B9_7F4A_7C15L;
    long mixed = (logTimeNs + (channelId + 1) * goldenRatio) * goldenRatio;
    return (mixed ^ (mixed >>> 32)) * goldenRatio;
  }
}

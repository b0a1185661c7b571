package dev.reprise.mcap.container.mcap.read;

import dev.reprise.mcap.container.io.DamageException;
import dev.reprise.mcap.container.io.FileWindow;
import dev.reprise.mcap.container.io.InputFile;
import dev.reprise.mcap.container.io.NativeBuffer;
import dev.reprise.mcap.container.mcap.FileRecords;
import dev.reprise.mcap.container.mcap.Mcap;
import dev.reprise.mcap.container.mcap.McapRecord;
import java.util.Optional;

/** Learns a file's contents from its summary and from what lies between its chunks. */
final class IndexReader {
  private IndexReader() {}

  /** Empty when the summary does not account for the whole file, which then needs a scan. */
  static Optional<FileContents> open(InputFile file, Summary summary, NativeBuffer buffer) {
    try {
      FileContents contents = new FileContents();
      return fill(contents, file, summary, buffer) ? Optional.of(contents) : Optional.empty();
    } catch (DamageException _) {
      // This includes meeting a message or chunk that is not indexed. A scan tells which it is.
      return Optional.empty();
    }
  }

  private static boolean fill(
      FileContents contents, InputFile file, Summary summary, NativeBuffer buffer) {
    McapRecord.Statistics statistics = summary.statistics;
    if (statistics == null) {
      return false;
    }
    summary.definitions.forEach(record -> contents.catalog.define(record, summary.start));
    long dataBytes = summary.start.fileOffset();
    long fileOffset = Mcap.MAGIC_BYTES;
    for (Summary.IndexedChunk chunk : summary.chunks) {
      StoredBlock block = chunk.block();
      if (block.fileOffset() < fileOffset
          || block.endOffset() <= block.fileOffset()
          || block.endOffset() > dataBytes
          || Long.compareUnsigned(chunk.messageIndexBytes(), dataBytes - block.endOffset()) > 0) {
        return false;
      }
      noteGap(contents, new FileWindow(file, buffer, block.fileOffset()), fileOffset);
      if (contents.dataEndOffset >= 0) {
        return false;
      }
      contents.blocks.add(block);
      contents.noteCompression(chunk.compression());
      // A chunk without messages has the range 0 to 0, which must not stretch the file's.
      if (block.endNs() != 0 || block.channelIds() != null || statistics.startNs() == 0) {
        contents.cover(block);
      }
      fileOffset = block.endOffset() + chunk.messageIndexBytes();
    }
    noteGap(contents, new FileWindow(file, buffer, dataBytes), fileOffset);
    statistics
        .channelMessageCounts()
        .forEach(
            (id, frames) -> {
              contents.catalog.requireChannel(id, summary.start);
              contents.frameCounts.add(id, frames);
            });
    contents.requireAsDeclared(summary);
    return statistics.channelCount() <= contents.catalog.channelIds().size();
  }

  private static void noteGap(FileContents contents, FileWindow window, long fileOffset) {
    for (FileRecords records = new FileRecords(window, fileOffset); records.next(); ) {
      contents.note(records);
    }
  }
}

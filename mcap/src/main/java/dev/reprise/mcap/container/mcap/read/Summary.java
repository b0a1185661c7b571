package dev.reprise.mcap.container.mcap.read;

import dev.reprise.mcap.container.io.FilePosition;
import dev.reprise.mcap.container.io.FileWindow;
import dev.reprise.mcap.container.io.InputFile;
import dev.reprise.mcap.container.io.LittleEndian;
import dev.reprise.mcap.container.io.NativeBuffer;
import dev.reprise.mcap.container.mcap.FileRecords;
import dev.reprise.mcap.container.mcap.Mcap;
import dev.reprise.mcap.container.mcap.McapRecord;
import dev.reprise.mcap.container.mcap.RecordParser;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** What the end of a file declares. All of it is optional but the footer. */
final class Summary {
  private static final int TAIL_BYTES =
      Mcap.PREFIX_BYTES + Mcap.FOOTER_CONTENT_BYTES + Mcap.MAGIC_BYTES;

  /** A chunk index, without its map of offsets: a large file has too many to keep. */
  record IndexedChunk(StoredBlock block, long messageIndexBytes, String compression) {}

  /** Where the data section must have ended. */
  final FilePosition start;

  /** Schemas, then channels. */
  final List<McapRecord> definitions = new ArrayList<>();

  /** In file order. */
  final List<IndexedChunk> chunks = new ArrayList<>();

  final List<McapRecord.AttachmentIndex> attachments = new ArrayList<>();
  final List<McapRecord.MetadataIndex> metadata = new ArrayList<>();
  McapRecord.@Nullable Statistics statistics;

  private final DefinitionBudget budget = new DefinitionBudget();

  private Summary(FilePosition start) {
    this.start = start;
  }

  /** Empty when the file does not end with a footer; throws when the summary is damaged. */
  static Optional<Summary> read(InputFile file, NativeBuffer buffer) {
    FilePosition start = check(file, buffer).orElse(null);
    if (start == null) {
      return Optional.empty();
    }
    Summary summary = new Summary(start);
    FileWindow window = new FileWindow(file, buffer, file.sizeBytes() - TAIL_BYTES);
    FileRecords records = new FileRecords(window, start.fileOffset());
    while (records.next()) {
      summary.add(records);
    }
    summary.definitions.sort(
        Comparator.comparing(record -> record instanceof McapRecord.ChannelDefinition));
    summary.chunks.sort(Comparator.comparingLong(chunk -> chunk.block().fileOffset()));
    return Optional.of(summary);
  }

  /** Checks the footer and the summary's CRC, and says where the summary starts. */
  static Optional<FilePosition> check(InputFile file, NativeBuffer buffer) {
    long footerOffset = file.sizeBytes() - TAIL_BYTES;
    if (footerOffset < Mcap.MAGIC_BYTES) {
      return Optional.empty();
    }
    FileWindow window = new FileWindow(file, buffer, file.sizeBytes());
    MemorySegment tail = window.slice(footerOffset, TAIL_BYTES);
    if (tail.get(ValueLayout.JAVA_BYTE, 0) != Mcap.FOOTER
        || tail.get(LittleEndian.LONG, 1) != Mcap.FOOTER_CONTENT_BYTES
        || tail.get(LittleEndian.LONG, TAIL_BYTES - Mcap.MAGIC_BYTES) != Mcap.MAGIC) {
      return Optional.empty();
    }
    var footer =
        (McapRecord.Footer)
            RecordParser.parse(Mcap.FOOTER, tail.asSlice(Mcap.PREFIX_BYTES), file.at(footerOffset));
    long startOffset =
        footer.summaryStart() != 0
            ? footer.summaryStart()
            : footer.summaryOffsetStart() != 0 ? footer.summaryOffsetStart() : footerOffset;
    if (startOffset < Mcap.MAGIC_BYTES || startOffset > footerOffset) {
      throw file.at(footerOffset)
          .damaged("the footer puts the summary at byte " + Long.toUnsignedString(startOffset));
    }
    long crcOffset = file.sizeBytes() - Mcap.MAGIC_BYTES - Integer.BYTES;
    if (footer.summaryCrc() != 0) {
      file.at(startOffset)
          .requireCrc(
              "the summary",
              footer.summaryCrc(),
              window.update(new CRC32(), startOffset, crcOffset));
    }
    return Optional.of(file.at(startOffset));
  }

  private void add(FileRecords records) {
    requireSummaryRecord(records);
    McapRecord record = records.parse();
    switch (record) {
      case McapRecord.SchemaDefinition _, McapRecord.ChannelDefinition _ -> {
        budget.hold(record, records.place());
        definitions.add(record);
      }
      case McapRecord.ChunkIndex index -> chunks.add(compact(index));
      case McapRecord.AttachmentIndex index -> attachments.add(index);
      case McapRecord.MetadataIndex index -> metadata.add(index);
      case McapRecord.Statistics declared -> statistics = declared;
      default -> {}
    }
  }

  static void requireSummaryRecord(FileRecords records) {
    switch (records.opcode()) {
      case Mcap.HEADER,
          Mcap.FOOTER,
          Mcap.MESSAGE,
          Mcap.CHUNK,
          Mcap.ATTACHMENT,
          Mcap.METADATA,
          Mcap.DATA_END ->
          throw records
              .place()
              .damaged(
                  "a record of type %s follows the end of the data".formatted(records.opcode()));
      default -> {}
    }
  }

  private static IndexedChunk compact(McapRecord.ChunkIndex index) {
    BitSet ids = new BitSet();
    index.messageIndexOffsets().keySet().forEach(ids::set);
    StoredBlock block =
        new StoredBlock(
            index.fileOffset(),
            index.fileOffset() + index.recordBytes(),
            true,
            index.startNs(),
            index.endNs(),
            ids.isEmpty() ? null : ids);
    return new IndexedChunk(block, index.messageIndexBytes(), index.compression().intern());
  }
}

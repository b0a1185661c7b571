package dev.reprise.mcap.container.mcap.read;

import dev.reprise.mcap.container.Attachment;
import dev.reprise.mcap.container.RecordingInfo;
import dev.reprise.mcap.container.io.FilePosition;
import dev.reprise.mcap.container.mcap.FileRecords;
import dev.reprise.mcap.container.mcap.Mcap;
import dev.reprise.mcap.container.mcap.McapRecord;
import dev.reprise.mcap.container.mcap.StoredAttachment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What opening a file found. Filled by one thread, and only read afterwards. */
final class FileContents {
  final Catalog catalog = new Catalog();
  final List<StoredBlock> blocks = new ArrayList<>();
  final Set<String> compressions = new TreeSet<>();
  final Map<Long, StoredAttachment> attachmentsByOffset = new LinkedHashMap<>();
  final Map<Long, RecordingInfo.Metadata> metadataByOffset = new LinkedHashMap<>();
  final FrameCounts frameCounts = new FrameCounts();
  McapRecord.Header header = new McapRecord.Header("", "");

  /** Unsigned bounds of all log times; meaningless while there are no frames. */
  long startNs = -1;

  long endNs;

  /** Where the Data End record starts, or -1 until it is found. */
  long dataEndOffset = -1;

  int dataSectionCrc;
  @Nullable String damage;

  /** Notes any record but a message or a chunk. */
  void note(FileRecords records) {
    boolean first = records.fileOffset() == Mcap.MAGIC_BYTES;
    if (first != (records.opcode() == Mcap.HEADER)) {
      throw records
          .place()
          .damaged(first ? "the first record is not a header" : "there is a second header");
    }
    if (dataEndOffset >= 0) {
      Summary.requireSummaryRecord(records);
      return;
    }
    switch (records.opcode()) {
      case Mcap.HEADER -> header = (McapRecord.Header) records.parse();
      case Mcap.SCHEMA, Mcap.CHANNEL -> catalog.define(records.parse(), records.place());
      case Mcap.ATTACHMENT -> attachmentsByOffset.put(records.fileOffset(), records.attachment());
      case Mcap.METADATA -> {
        var metadata = (McapRecord.Metadata) records.parse();
        catalog.budget.hold(metadata, records.place());
        metadataByOffset.put(
            records.fileOffset(), new RecordingInfo.Metadata(metadata.name(), metadata.values()));
      }
      case Mcap.DATA_END -> {
        dataSectionCrc = ((McapRecord.DataEnd) records.parse()).dataSectionCrc();
        dataEndOffset = records.fileOffset();
      }
      case Mcap.MESSAGE_INDEX -> {}
      default -> {
        if (!Mcap.isUnknown(records.opcode())) {
          throw records
              .place()
              .damaged(
                  "a record of type %s is out of place in the data section"
                      .formatted(records.opcode()));
        }
      }
    }
  }

  void noteCompression(String compression) {
    if (!compression.isEmpty()) {
      compressions.add(compression);
    }
  }

  void cover(StoredBlock block) {
    startNs = Long.compareUnsigned(block.startNs(), startNs) < 0 ? block.startNs() : startNs;
    endNs = Long.compareUnsigned(block.endNs(), endNs) > 0 ? block.endNs() : endNs;
  }

  /** Throws unless everything that the summary declares was found. */
  void requireAsDeclared(Summary summary) {
    FilePosition place = summary.start;
    if (dataEndOffset < 0) {
      throw place.damaged("the data section has no end record");
    }
    Map<Long, Long> chunkEnds = new HashMap<>();
    blocks.stream()
        .filter(StoredBlock::isChunk)
        .forEach(block -> chunkEnds.put(block.fileOffset(), block.endOffset()));
    for (Summary.IndexedChunk chunk : summary.chunks) {
      StoredBlock listed = chunk.block();
      requireListed(
          Objects.equals(chunkEnds.get(listed.fileOffset()), listed.endOffset()),
          "a chunk",
          listed.fileOffset(),
          place);
    }
    for (McapRecord.AttachmentIndex index : summary.attachments) {
      StoredAttachment found = attachmentsByOffset.get(index.fileOffset());
      Attachment listed = new Attachment(index.name(), index.mediaType(), index.dataBytes());
      requireListed(
          found != null && found.attachment().equals(listed),
          "the attachment " + index.name(),
          index.fileOffset(),
          place);
    }
    for (McapRecord.MetadataIndex index : summary.metadata) {
      RecordingInfo.Metadata found = metadataByOffset.get(index.fileOffset());
      requireListed(
          found != null && found.name().equals(index.name()),
          "the metadata " + index.name(),
          index.fileOffset(),
          place);
    }
    // The schema and channel counts are left alone: rosbag2 leaves silent channels out of them.
    McapRecord.Statistics statistics = summary.statistics;
    if (statistics != null) {
      requireCount("messages", statistics.messageCount(), frameCounts.total(), place);
      requireCount("chunks", statistics.chunkCount(), chunkEnds.size(), place);
      requireCount("attachments", statistics.attachmentCount(), attachmentsByOffset.size(), place);
      requireCount("metadata records", statistics.metadataCount(), metadataByOffset.size(), place);
      if (!statistics.channelMessageCounts().isEmpty()) {
        frameCounts.requireAsDeclared(FrameCounts.declaredBy(statistics), catalog, place);
      }
    }
  }

  private static void requireListed(
      boolean found, String what, long fileOffset, FilePosition place) {
    if (!found) {
      throw place.damaged(
          "the summary lists %s at byte %s, which is not what lies there"
              .formatted(what, Long.toUnsignedString(fileOffset)));
    }
  }

  private static void requireCount(String what, long declared, long found, FilePosition place) {
    if (declared != found) {
      throw place.damaged(
          "it declares %s %s, but holds %s"
              .formatted(Long.toUnsignedString(declared), what, found));
    }
  }
}

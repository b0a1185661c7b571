package dev.reprise.mcap.container.mcap.write;

import dev.reprise.mcap.container.mcap.Mcap;
import dev.reprise.mcap.container.mcap.McapRecord;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Gathers the summary section as the data is written. */
final class SummaryWriter implements AutoCloseable {
  private static final int CHANNEL_ENTRY_BYTES = Short.BYTES + Long.BYTES;

  private final RecordBuffer schemas = new RecordBuffer();
  private final RecordBuffer channels = new RecordBuffer();
  private final RecordBuffer chunkIndexes = new RecordBuffer();
  private final RecordBuffer attachmentIndexes = new RecordBuffer();
  private final RecordBuffer metadataIndexes = new RecordBuffer();
  private long[] messageCounts = new long[16];
  private int schemaCount;
  private final int firstChannelId;
  private int channelCount;
  private long chunkCount;
  private long attachmentCount;
  private long metadataCount;
  private long startNs;
  private long endNs;

  SummaryWriter(int firstChannelId) {
    this.firstChannelId = firstChannelId;
  }

  int nextChannelId() {
    return firstChannelId + channelCount;
  }

  int firstChannelId() {
    return firstChannelId;
  }

  void addSchema(MemorySegment record) {
    schemas.raw(record);
    schemaCount++;
  }

  void addChannel(MemorySegment record) {
    channels.raw(record);
    channelCount++;
    if (nextChannelId() > messageCounts.length) {
      messageCounts = Arrays.copyOf(messageCounts, nextChannelId() * 2);
    }
  }

  void countMessage(int channelId) {
    messageCounts[channelId]++;
  }

  void addChunk(McapRecord.ChunkIndex index) {
    chunkIndexes
        .begin(Mcap.CHUNK_INDEX)
        .u64(index.startNs())
        .u64(index.endNs())
        .u64(index.fileOffset())
        .u64(index.recordBytes());
    numbersByChannel(chunkIndexes, index.messageIndexOffsets());
    chunkIndexes
        .u64(index.messageIndexBytes())
        .string(index.compression())
        .u64(index.compressedBytes())
        .u64(index.uncompressedBytes())
        .end();
    if (chunkCount++ == 0 || Long.compareUnsigned(index.startNs(), startNs) < 0) {
      startNs = index.startNs();
    }
    if (Long.compareUnsigned(index.endNs(), endNs) > 0) {
      endNs = index.endNs();
    }
  }

  void addAttachment(McapRecord.AttachmentIndex index) {
    attachmentIndexes
        .begin(Mcap.ATTACHMENT_INDEX)
        .u64(index.fileOffset())
        .u64(index.recordBytes())
        .u64(index.logTimeNs())
        .u64(index.createTimeNs())
        .u64(index.dataBytes())
        .string(index.name())
        .string(index.mediaType())
        .end();
    attachmentCount++;
  }

  void addMetadata(McapRecord.MetadataIndex index) {
    metadataIndexes
        .begin(Mcap.METADATA_INDEX)
        .u64(index.fileOffset())
        .u64(index.recordBytes())
        .string(index.name())
        .end();
    metadataCount++;
  }

  /** Writes everything from the Data End record to the closing magic. */
  void writeTo(OutputFile file) {
    try (RecordBuffer record = new RecordBuffer();
        RecordBuffer offsets = new RecordBuffer()) {
      record.begin(Mcap.DATA_END).u32(file.takeCrc()).end();
      file.write(record.content());
      file.takeCrc();
      long summaryStart = file.fileOffset();
      writeGroup(file, Mcap.SCHEMA, schemas, offsets);
      writeGroup(file, Mcap.CHANNEL, channels, offsets);
      writeGroup(file, Mcap.STATISTICS, statistics(record.clear()), offsets);
      writeGroup(file, Mcap.CHUNK_INDEX, chunkIndexes, offsets);
      writeGroup(file, Mcap.ATTACHMENT_INDEX, attachmentIndexes, offsets);
      writeGroup(file, Mcap.METADATA_INDEX, metadataIndexes, offsets);
      long offsetsStart = file.fileOffset();
      file.write(offsets.content());
      file.writePrefix(Mcap.FOOTER, Mcap.FOOTER_CONTENT_BYTES);
      file.write(record.clear().u64(summaryStart).u64(offsetsStart).content());
      file.write(record.clear().u32(file.takeCrc()).u64(Mcap.MAGIC).content());
    }
  }

  private RecordBuffer statistics(RecordBuffer record) {
    Map<Integer, Long> counts = new TreeMap<>();
    IntStream.range(firstChannelId, nextChannelId())
        .filter(id -> messageCounts[id] > 0)
        .forEach(id -> counts.put(id, messageCounts[id]));

    record
        .begin(Mcap.STATISTICS)
        .u64(Arrays.stream(messageCounts).sum())
        .u16(schemaCount)
        .u32(channelCount)
        .u32(attachmentCount)
        .u32(metadataCount)
        .u32(chunkCount)
        .u64(startNs)
        .u64(endNs);
    numbersByChannel(record, counts);
    record.end();
    return record;
  }

  private static void numbersByChannel(RecordBuffer record, Map<Integer, Long> numbers) {
    record.u32((long) numbers.size() * CHANNEL_ENTRY_BYTES);
    numbers.forEach((id, number) -> record.u16(id).u64(number));
  }

  private static void writeGroup(
      OutputFile file, int opcode, RecordBuffer group, RecordBuffer offsets) {
    if (group.sizeBytes() > 0) {
      offsets
          .begin(Mcap.SUMMARY_OFFSET)
          .u8(opcode)
          .u64(file.fileOffset())
          .u64(group.sizeBytes())
          .end();
      file.write(group.content());
    }
  }

  @Override
  public void close() {
    schemas.close();
    channels.close();
    chunkIndexes.close();
    attachmentIndexes.close();
    metadataIndexes.close();
  }
}

package dev.reprise.mcap.container.mcap;

import dev.reprise.mcap.container.Schema;
import java.lang.foreign.MemorySegment;
import java.util.Map;

/** A parsed record. Numbers are unsigned; segments are views of the bytes it was parsed from. */
public sealed interface McapRecord {
  record Header(String profile, String library) implements McapRecord {}

  record Footer(long summaryStart, long summaryOffsetStart, int summaryCrc) implements McapRecord {}

  record SchemaDefinition(int id, Schema schema) implements McapRecord {}

  record ChannelDefinition(
      int id, int schemaId, String topic, String messageEncoding, Map<String, String> metadata)
      implements McapRecord {}

  record Message(
      int channelId, long sequence, long logTimeNs, long publishTimeNs, MemorySegment data)
      implements McapRecord {}

  record Chunk(
      long startNs,
      long endNs,
      long uncompressedBytes,
      int uncompressedCrc,
      String compression,
      MemorySegment records)
      implements McapRecord {}

  /**
   * @param entries pairs of a log time and an offset into the chunk's records
   */
  record MessageIndex(int channelId, MemorySegment entries) implements McapRecord {
    public static final int ENTRY_BYTES = 16;
  }

  record ChunkIndex(
      long startNs,
      long endNs,
      long fileOffset,
      long recordBytes,
      Map<Integer, Long> messageIndexOffsets,
      long messageIndexBytes,
      String compression,
      long compressedBytes,
      long uncompressedBytes)
      implements McapRecord {}

  record AttachedFile(
      long logTimeNs, long createTimeNs, String name, String mediaType, MemorySegment data, int crc)
      implements McapRecord {}

  record AttachmentIndex(
      long fileOffset,
      long recordBytes,
      long logTimeNs,
      long createTimeNs,
      long dataBytes,
      String name,
      String mediaType)
      implements McapRecord {}

  record Statistics(
      long messageCount,
      int schemaCount,
      long channelCount,
      long attachmentCount,
      long metadataCount,
      long chunkCount,
      long startNs,
      long endNs,
      Map<Integer, Long> channelMessageCounts)
      implements McapRecord {}

  record Metadata(String name, Map<String, String> values) implements McapRecord {}

  record MetadataIndex(long fileOffset, long recordBytes, String name) implements McapRecord {}

  record SummaryOffset(int groupOpcode, long groupStart, long groupBytes) implements McapRecord {}

  record DataEnd(int dataSectionCrc) implements McapRecord {}

  record Unknown(int opcode) implements McapRecord {}
}

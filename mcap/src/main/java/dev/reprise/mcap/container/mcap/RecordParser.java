package dev.reprise.mcap.container.mcap;

import dev.reprise.mcap.container.Schema;
import dev.reprise.mcap.container.io.FilePosition;
import java.lang.foreign.MemorySegment;

/** Parses a record's content. Bytes after the last known field are left for later versions. */
public final class RecordParser {
  private RecordParser() {}

  public static McapRecord parse(int opcode, MemorySegment content, FilePosition place) {
    RecordFields in = new RecordFields(content, place);
    return switch (opcode) {
      case Mcap.HEADER -> new McapRecord.Header(in.string(), in.string());
      case Mcap.FOOTER -> new McapRecord.Footer(in.u64(), in.u64(), in.bits32());
      case Mcap.SCHEMA ->
          new McapRecord.SchemaDefinition(
              in.u16(), new Schema(in.string(), in.string(), in.bytes()));
      case Mcap.CHANNEL ->
          new McapRecord.ChannelDefinition(
              in.u16(), in.u16(), in.string(), in.string(), in.stringMap());
      case Mcap.MESSAGE ->
          new McapRecord.Message(in.u16(), in.u32(), in.u64(), in.u64(), in.rest());
      case Mcap.CHUNK ->
          new McapRecord.Chunk(
              in.u64(), in.u64(), in.u64(), in.bits32(), in.string(), in.slice(in.u64()));
      case Mcap.MESSAGE_INDEX -> new McapRecord.MessageIndex(in.u16(), in.slice(in.u32()));
      case Mcap.CHUNK_INDEX ->
          new McapRecord.ChunkIndex(
              in.u64(),
              in.u64(),
              in.u64(),
              in.u64(),
              in.numbersByChannel(),
              in.u64(),
              in.string(),
              in.u64(),
              in.u64());
      case Mcap.ATTACHMENT ->
          new McapRecord.AttachedFile(
              in.u64(), in.u64(), in.string(), in.string(), in.slice(in.u64()), in.bits32());
      case Mcap.ATTACHMENT_INDEX ->
          new McapRecord.AttachmentIndex(
              in.u64(), in.u64(), in.u64(), in.u64(), in.u64(), in.string(), in.string());
      case Mcap.STATISTICS ->
          new McapRecord.Statistics(
              in.u64(),
              in.u16(),
              in.u32(),
              in.u32(),
              in.u32(),
              in.u32(),
              in.u64(),
              in.u64(),
              in.numbersByChannel());
      case Mcap.METADATA -> new McapRecord.Metadata(in.string(), in.stringMap());
      case Mcap.METADATA_INDEX -> new McapRecord.MetadataIndex(in.u64(), in.u64(), in.string());
      case Mcap.SUMMARY_OFFSET -> new McapRecord.SummaryOffset(in.u8(), in.u64(), in.u64());
      case Mcap.DATA_END -> new McapRecord.DataEnd(in.bits32());
      default -> new McapRecord.Unknown(opcode);
    };
  }
}

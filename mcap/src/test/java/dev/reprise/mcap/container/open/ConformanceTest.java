package dev.reprise.mcap.container.open;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.mcap.McapRecord;
import java.io.File;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ConformanceTest {
  private static final ObjectMapper JSON = new ObjectMapper();

  @Test
  void everyFileGivesItsExpectedRecords() throws IOException {
    for (Path file : files()) {
      List<JsonNode> actual = new ArrayList<>();
      AllRecords.forEach(
          file,
          record -> {
            // The expected lists leave message indexes out.
            if (!(record instanceof McapRecord.MessageIndex)) {
              actual.add(describe(record));
            }
          });
      assertThat(actual).as(file.toString()).isEqualTo(expected(file));
    }
  }

  @Test
  void everyFileReadsAsASoundRecording() throws IOException {
    for (Path file : files()) {
      List<String> expected =
          expected(file).stream()
              .filter(record -> record.has("Message"))
              .map(record -> record.at("/Message/log_time").asText() + record.at("/Message/data"))
              .toList();
      Reading reading = Reading.of(file, FrameOrder.FILE).clean();
      assertThat(
              reading.frames().stream()
                  .map(frame -> frame.logTimeNs() + json(frame.data()).toString())
                  .toList())
          .as(file.toString())
          .isEqualTo(expected);
      assertThat(Reading.of(file, FrameOrder.LOG_TIME).clean().logTimes())
          .isEqualTo(reading.logTimes().stream().sorted().toList());
    }
  }

  private static List<Path> files() throws IOException {
    List<Path> files = OutsideData.files(OutsideData.folder("mcap-conformance"), ".mcap");
    assertThat(files).hasSize(416);
    return files;
  }

  private static List<JsonNode> expected(Path file) throws IOException {
    List<JsonNode> records = new ArrayList<>();
    for (JsonNode record :
        JSON.readTree(new File(file.toString().replaceFirst("mcap$", "json"))).get("records")) {
      ObjectNode typed = JSON.createObjectNode();
      ObjectNode fields = typed.putObject(record.get("type").asText());
      record.get("fields").forEach(field -> fields.set(field.get(0).asText(), field.get(1)));
      records.add(typed);
    }
    return records;
  }

  private static JsonNode describe(McapRecord record) {
    return switch (record) {
      case McapRecord.Header r -> typed("Header", "profile library", r.profile(), r.library());
      case McapRecord.Footer r ->
          typed(
              "Footer",
              "summary_start summary_offset_start summary_crc",
              r.summaryStart(),
              r.summaryOffsetStart(),
              r.summaryCrc());
      case McapRecord.SchemaDefinition r ->
          typed(
              "Schema",
              "id name encoding data",
              r.id(),
              r.schema().name(),
              r.schema().encoding(),
              MemorySegment.ofArray(r.schema().data()));
      case McapRecord.ChannelDefinition r ->
          typed(
              "Channel",
              "id schema_id topic message_encoding metadata",
              r.id(),
              r.schemaId(),
              r.topic(),
              r.messageEncoding(),
              r.metadata());
      case McapRecord.Message r ->
          typed(
              "Message",
              "channel_id sequence log_time publish_time data",
              r.channelId(),
              r.sequence(),
              r.logTimeNs(),
              r.publishTimeNs(),
              r.data());
      case McapRecord.ChunkIndex r ->
          typed(
              "ChunkIndex",
              "message_start_time message_end_time chunk_start_offset chunk_length"
                  + " message_index_offsets message_index_length compression compressed_size"
                  + " uncompressed_size",
              r.startNs(),
              r.endNs(),
              r.fileOffset(),
              r.recordBytes(),
              r.messageIndexOffsets(),
              r.messageIndexBytes(),
              r.compression(),
              r.compressedBytes(),
              r.uncompressedBytes());
      case McapRecord.AttachedFile r ->
          typed(
              "Attachment",
              "log_time create_time name media_type data",
              r.logTimeNs(),
              r.createTimeNs(),
              r.name(),
              r.mediaType(),
              r.data());
      case McapRecord.AttachmentIndex r ->
          typed(
              "AttachmentIndex",
              "offset length log_time create_time data_size name media_type",
              r.fileOffset(),
              r.recordBytes(),
              r.logTimeNs(),
              r.createTimeNs(),
              r.dataBytes(),
              r.name(),
              r.mediaType());
      case McapRecord.Statistics r ->
          typed(
              "Statistics",
              "message_count schema_count channel_count attachment_count metadata_count chunk_count"
                  + " message_start_time message_end_time channel_message_counts",
              r.messageCount(),
              r.schemaCount(),
              r.channelCount(),
              r.attachmentCount(),
              r.metadataCount(),
              r.chunkCount(),
              r.startNs(),
              r.endNs(),
              r.channelMessageCounts());
      case McapRecord.Metadata r -> typed("Metadata", "name metadata", r.name(), r.values());
      case McapRecord.MetadataIndex r ->
          typed("MetadataIndex", "offset length name", r.fileOffset(), r.recordBytes(), r.name());
      case McapRecord.SummaryOffset r ->
          typed(
              "SummaryOffset",
              "group_opcode group_start group_length",
              r.groupOpcode(),
              r.groupStart(),
              r.groupBytes());
      case McapRecord.DataEnd r -> typed("DataEnd", "data_section_crc", r.dataSectionCrc());
      default -> throw new AssertionError("No file of the set lists " + record);
    };
  }

  private static JsonNode typed(String type, String names, Object... values) {
    ObjectNode typed = JSON.createObjectNode();
    ObjectNode fields = typed.putObject(type);
    String[] keys = names.split(" ", -1);
    for (int i = 0; i < keys.length; i++) {
      fields.set(keys[i], json(values[i]));
    }
    return typed;
  }

  private static JsonNode json(Object value) {
    if (value instanceof MemorySegment bytes) {
      ArrayNode array = JSON.createArrayNode();
      for (byte element : bytes.toArray(ValueLayout.JAVA_BYTE)) {
        array.add(json(Byte.toUnsignedInt(element)));
      }
      return array;
    }
    if (value instanceof Map<?, ?> map) {
      ObjectNode object = JSON.createObjectNode();
      map.forEach((key, element) -> object.set(key.toString(), json(element)));
      return object;
    }
    return new TextNode(
        value instanceof Integer number ? Integer.toUnsignedString(number) : value.toString());
  }
}

package dev.reprise.views.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.mcap.container.Schema;
import dev.reprise.mcap.container.mcap.write.McapWriter;
import java.lang.foreign.MemorySegment;
import java.util.Map;

/** Topics of JSON messages, for tests that need a certain shape. */
public final class JsonTopics {
  private JsonTopics() {}

  /**
   * A frame each second, from 1 s on.
   *
   * @param messages with single quotes for double ones; null for no frame in that second
   */
  public static void topic(McapWriter writer, String name, String type, String... messages) {
    Schema schema = new Schema(type, "jsonschema", "{\"type\":\"object\"}".getBytes(UTF_8));
    int channel = writer.addChannel(name, "json", schema, Map.of());
    for (int i = 0; i < messages.length; i++) {
      long timeNs = (i + 1) * 1_000_000_000L;
      if (messages[i] != null) {
        byte[] json = messages[i].replace('\'', '"').getBytes(UTF_8);
        writer.write(channel, i, timeNs, timeNs, MemorySegment.ofArray(json));
      }
    }
  }
}

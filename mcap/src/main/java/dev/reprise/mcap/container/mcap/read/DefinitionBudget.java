package dev.reprise.mcap.container.mcap.read;

import dev.reprise.mcap.container.HeapLimit;
import dev.reprise.mcap.container.io.FilePosition;
import dev.reprise.mcap.container.mcap.McapRecord;
import java.util.Map;

/** Adds up the records that stay on the heap, since a compressed chunk can hold any amount. */
final class DefinitionBudget {
  private static final int OBJECT_BYTES = 128;

  private long heldBytes;

  void hold(McapRecord record, FilePosition place) {
    heldBytes +=
        OBJECT_BYTES
            + switch (record) {
              case McapRecord.SchemaDefinition(_, var schema) ->
                  (long) schema.name().length() + schema.encoding().length() + schema.data().length;
              case McapRecord.ChannelDefinition channel ->
                  bytesOf(channel.metadata())
                      + channel.topic().length()
                      + channel.messageEncoding().length();
              case McapRecord.Metadata metadata ->
                  bytesOf(metadata.values()) + metadata.name().length();
              default -> 0;
            };
    place.requireRoom(
        HeapLimit.DEFINITIONS, "The total of schemas, channels and metadata", heldBytes);
  }

  private static long bytesOf(Map<String, String> pairs) {
    long bytes = 0;
    for (Map.Entry<String, String> pair : pairs.entrySet()) {
      bytes += (long) OBJECT_BYTES + pair.getKey().length() + pair.getValue().length();
    }
    return bytes;
  }
}

package dev.reprise.mcap.container.rosbag;

import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.HeapLimit;
import dev.reprise.mcap.container.Schema;
import dev.reprise.mcap.container.io.FilePosition;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** A bag's connections as channels. Each publisher of a topic has its own. */
final class Connections {
  private static final List<String> METADATA_FIELDS = List.of("md5sum", "callerid", "latching");
  private static final int OBJECT_BYTES = 512;

  private final Map<Long, Channel> byId = new LinkedHashMap<>();
  private long heldBytes;

  /** A bag states each connection twice, in a chunk and in the index. */
  void define(BagRecord record) {
    if (byId.putIfAbsent(record.header().u32("conn"), parse(record)) == null) {
      heldBytes += OBJECT_BYTES + record.dataBytes();
      record.place().requireRoom(HeapLimit.DEFINITIONS, "The total of connections", heldBytes);
    }
    check(record);
  }

  void check(BagRecord record) {
    Channel known = channel(record.header().u32("conn"), record.place());
    Channel stated = parse(record);
    if (!known.topic().equals(stated.topic()) || !Objects.equals(known.schema(), stated.schema())) {
      throw record
          .place()
          .damaged(
              "the connection of %s is defined in two different ways".formatted(known.topic()));
    }
  }

  private Channel parse(BagRecord record) {
    BagFields fields = new BagFields(record.data(), record.place());
    Map<String, String> metadata = new TreeMap<>();
    METADATA_FIELDS.stream()
        .filter(fields::has)
        .forEach(name -> metadata.put(name, fields.text(name)));
    Schema schema =
        fields.has("message_definition")
            ? new Schema(fields.text("type"), "ros1msg", fields.bytes("message_definition"))
            : new Schema(fields.text("type"), "", new byte[0]);
    // The topic among the fields is the publisher's name for it, before any remapping.
    return new Channel(
        byId.size(),
        record.header().text("topic"),
        "ros1",
        schema,
        Collections.unmodifiableMap(metadata));
  }

  Channel channel(long connectionId, FilePosition place) {
    Channel channel = byId.get(connectionId);
    if (channel == null) {
      throw place.damaged("connection %s is used but not defined".formatted(connectionId));
    }
    return channel;
  }

  List<Channel> channels() {
    return List.copyOf(byId.values());
  }
}

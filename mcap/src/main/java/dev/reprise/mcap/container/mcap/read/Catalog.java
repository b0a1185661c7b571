package dev.reprise.mcap.container.mcap.read;

import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Schema;
import dev.reprise.mcap.container.io.FilePosition;
import dev.reprise.mcap.container.mcap.McapRecord;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The schemas and channels of a file, by id. Every repetition of one must be identical. */
final class Catalog {
  final DefinitionBudget budget = new DefinitionBudget();
  private final Map<Integer, Schema> schemas = new HashMap<>();
  private final SortedMap<Integer, McapRecord.ChannelDefinition> channels = new TreeMap<>();
  private final BitSet channelIds = new BitSet();

  /** Adds a schema or channel record. A channel's schema must have been added before. */
  void define(McapRecord record, FilePosition place) {
    check(record, place);
    if (record instanceof McapRecord.SchemaDefinition schema && schema.id() != 0) {
      if (schemas.put(schema.id(), schema.schema()) == null) {
        budget.hold(record, place);
      }
    } else if (record instanceof McapRecord.ChannelDefinition channel) {
      if (channel.schemaId() != 0 && !schemas.containsKey(channel.schemaId())) {
        throw place.damaged(
            "the channel of %s uses schema %s, which is not defined"
                .formatted(channel.topic(), channel.schemaId()));
      }
      if (channels.put(channel.id(), channel) == null) {
        budget.hold(record, place);
      }
      channelIds.set(channel.id());
    }
  }

  /** Compares a schema or channel record with the one known by its id, and changes nothing. */
  void check(McapRecord record, FilePosition place) {
    if (record instanceof McapRecord.SchemaDefinition schema
        && !schemas.getOrDefault(schema.id(), schema.schema()).equals(schema.schema())) {
      throw place.damaged(
          "schema %s (%s) is defined in two different ways"
              .formatted(schema.id(), schema.schema().name()));
    }
    if (record instanceof McapRecord.ChannelDefinition channel
        && !channels.getOrDefault(channel.id(), channel).equals(channel)) {
      throw place.damaged(
          "channel %s (%s) is defined in two different ways"
              .formatted(channel.id(), channel.topic()));
    }
  }

  void requireChannel(int id, FilePosition place) {
    if (!channelIds.get(id)) {
      throw place.damaged("a message is on channel %s, which is not defined".formatted(id));
    }
  }

  /** Rising, and so in the order of {@link #channels}. */
  List<Integer> channelIds() {
    return List.copyOf(channels.keySet());
  }

  List<Channel> channels() {
    List<Channel> list = new ArrayList<>();
    for (McapRecord.ChannelDefinition channel : channels.values()) {
      list.add(
          new Channel(
              list.size(),
              channel.topic(),
              channel.messageEncoding(),
              schemas.get(channel.schemaId()),
              channel.metadata()));
    }
    return List.copyOf(list);
  }

  String describe(int channelId) {
    McapRecord.ChannelDefinition channel = channels.get(channelId);
    return channel == null ? "channel " + channelId : channel.topic();
  }
}

package dev.reprise.mcap.container.block;

import dev.reprise.mcap.container.Channel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One channel list for several parts. Equal channels of different parts become one. */
final class ChannelMerge {
  /** Equal channels within one part stay apart, told by how many came before. */
  private record Identity(Channel unnumbered, int occurrence) {}

  private final Map<Identity, Channel> merged = new LinkedHashMap<>();
  private final List<Long> frameCounts = new ArrayList<>();
  private final List<Map<Integer, Channel>> byPartAndId = new ArrayList<>();

  ChannelMerge(List<Part> parts) {
    parts.forEach(this::add);
  }

  private void add(Part part) {
    Map<Integer, Channel> byId = new HashMap<>();
    Map<Channel, Integer> occurrences = new HashMap<>();
    for (Channel own : part.info().channels()) {
      Channel unnumbered = numbered(own, 0);
      Identity identity = new Identity(unnumbered, occurrences.merge(unnumbered, 1, Integer::sum));
      Channel channel = merged.get(identity);
      if (channel == null) {
        channel = numbered(own, merged.size());
        merged.put(identity, channel);
        frameCounts.add(0L);
      }
      frameCounts.set(
          channel.index(), frameCounts.get(channel.index()) + part.info().frameCount(own));
      byId.put(part.channelIds().get(own.index()), channel);
    }
    byPartAndId.add(byId);
  }

  private static Channel numbered(Channel channel, int index) {
    return new Channel(
        index, channel.topic(), channel.messageEncoding(), channel.schema(), channel.metadata());
  }

  List<Channel> channels() {
    return List.copyOf(merged.values());
  }

  List<Long> frameCounts() {
    return List.copyOf(frameCounts);
  }

  Map<Integer, Channel> byId(int partIndex) {
    return byPartAndId.get(partIndex);
  }
}

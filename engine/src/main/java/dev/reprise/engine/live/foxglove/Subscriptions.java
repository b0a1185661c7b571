package dev.reprise.engine.live.foxglove;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.mcap.container.Channel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a server advertises of the topics that a graph reads, and the subscriptions to them. */
final class Subscriptions {
  private static final int MAX_NAMES_REMEMBERED = 10_000;

  private final List<String> topics;
  private final Consumer<String> requests;
  private final Consumer<String> warnings;
  private final Consumer<String> losses;
  private final Map<Long, JsonNode> advertisedById = new LinkedHashMap<>();
  private final Set<String> namesSeen = new TreeSet<>();
  private final Map<Long, Channel> bySubscriptionId = new HashMap<>();
  private final Map<Long, Channel> subscribedByChannelId = new HashMap<>();
  private List<Channel> channels = List.of();
  private boolean started;

  Subscriptions(
      List<String> topics,
      Consumer<String> requests,
      Consumer<String> warnings,
      Consumer<String> losses) {
    this.topics = topics;
    this.requests = requests;
    this.warnings = warnings;
    this.losses = losses;
  }

  synchronized void advertised(JsonNode advertisement) {
    String topic = advertisement.path("topic").asText("");
    if (namesSeen.size() < MAX_NAMES_REMEMBERED) {
      namesSeen.add(topic);
    }
    if (topics.contains(topic) && Protocol.isId(advertisement.path("id"))) {
      advertisedById.put(advertisement.path("id").asLong(), advertisement);
      if (started) {
        subscribe(advertisement);
      }
    }
  }

  /** A bridge does this while a topic has no publisher. */
  synchronized void withdrawn(long channelId) {
    advertisedById.remove(channelId);
    Channel channel = subscribedByChannelId.remove(channelId);
    if (channel != null) {
      warnWithdrawn(channel);
    }
  }

  synchronized List<String> missing() {
    return topics.stream().filter(topic -> advertisementOf(topic).isEmpty()).toList();
  }

  synchronized Set<String> namesSeen() {
    return new TreeSet<>(namesSeen);
  }

  /** Fixes each topic's type for the run. Empty while any topic is not yet advertised. */
  synchronized Optional<List<Channel>> settle() {
    if (!missing().isEmpty()) {
      return Optional.empty();
    }
    List<Channel> settled = new ArrayList<>();
    for (String topic : topics) {
      settled.add(
          parse(settled.size(), advertisementOf(topic).orElseThrow())
              .orElseThrow(
                  () ->
                      RepriseException.refused(
                          "the server's schema for "
                              + topic
                              + " is not in base64, as its encoding requires")));
    }
    channels = List.copyOf(settled);
    return Optional.of(channels);
  }

  synchronized void start() {
    started = true;
    advertisedById.values().forEach(this::subscribe);
    channels.stream()
        .filter(channel -> advertisementOf(channel.topic()).isEmpty())
        .forEach(this::warnWithdrawn);
  }

  synchronized @Nullable Channel channelOf(long subscriptionId) {
    return bySubscriptionId.get(subscriptionId);
  }

  private void subscribe(JsonNode advertisement) {
    Channel channel = channels.get(topics.indexOf(advertisement.path("topic").asText("")));
    long channelId = advertisement.path("id").asLong();
    if (!parse(channel.index(), advertisement).equals(Optional.of(channel))) {
      losses.accept(
          "now advertises "
              + channel.topic()
              + " with another type, whose frames the graph does not get");
    } else if (subscribedByChannelId.putIfAbsent(channelId, channel) == null) {
      long subscriptionId = bySubscriptionId.size();
      bySubscriptionId.put(subscriptionId, channel);
      requests.accept(Protocol.subscribe(subscriptionId, channelId));
    }
  }

  private void warnWithdrawn(Channel channel) {
    warnings.accept(
        "has withdrawn " + channel.topic() + "; the graph gets it again if it comes back");
  }

  private Optional<JsonNode> advertisementOf(String topic) {
    return advertisedById.values().stream()
        .filter(entry -> entry.path("topic").asText("").equals(topic))
        .findFirst();
  }

  private static Optional<Channel> parse(int index, JsonNode advertisement) {
    try {
      return Optional.of(Protocol.channel(index, advertisement));
    } catch (IllegalArgumentException notBase64) {
      return Optional.empty();
    }
  }
}

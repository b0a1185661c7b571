package dev.reprise.engine.live.foxglove;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.engine.recording.LatchedFrames;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.encoding.Decoders;
import dev.reprise.mcap.schema.TypeCatalog;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Tracks the clients' subscriptions, and passes frames to them. Any thread may call it, and no call
 * waits for a client.
 */
final class SubscriptionHub {
  private final String name;
  private final String sessionId = UUID.randomUUID().toString();
  private final List<Viewer> viewers = new CopyOnWriteArrayList<>();
  private final Map<Integer, LatchedFrames> latches = new HashMap<>();
  private final Set<Integer> subscribedChannels = ConcurrentHashMap.newKeySet();
  private List<Channel> channels = List.of();
  private OptionalLong clockNs = OptionalLong.empty();

  SubscriptionHub(String name) {
    this.name = name;
  }

  /** Advertises the channels, whose indexes count from 0. Call it once. */
  synchronized void advertise(List<Channel> offered) {
    String earlierInfo = serverInfo();
    channels = offered;
    if (!serverInfo().equals(earlierInfo)) {
      viewers.forEach(viewer -> viewer.send(serverInfo()));
    }
    String message = Protocol.advertise(channels);
    viewers.forEach(viewer -> viewer.send(message));
  }

  synchronized void join(Viewer viewer) {
    viewers.add(viewer);
    viewer.send(serverInfo());
    viewer.send(Protocol.advertise(channels));
    clockNs.ifPresent(viewer::time);
  }

  synchronized void leave(Viewer viewer) {
    viewers.remove(viewer);
    viewer.reportLoss();
    forgetUnwanted();
  }

  synchronized void request(Viewer viewer, JsonNode request) {
    switch (request.path("op").asText()) {
      case "subscribe" -> request.path("subscriptions").forEach(entry -> subscribe(viewer, entry));
      case "unsubscribe" -> {
        request
            .path("subscriptionIds")
            .valueStream()
            .filter(Protocol::isId)
            .forEach(id -> viewer.unsubscribe(id.asLong()));
        forgetUnwanted();
      }
      default ->
          viewer.status(
              Protocol.ERROR,
              "request",
              "This server takes only `subscribe` and `unsubscribe`, in JSON");
    }
  }

  /** Whether any client is subscribed to the channel. It takes no lock. */
  boolean isSubscribed(int channelId) {
    return subscribedChannels.contains(channelId);
  }

  boolean hasSubscription() {
    return !subscribedChannels.isEmpty();
  }

  /** Starts over from this time, with nothing latched. */
  synchronized void rewind(long timeNs) {
    latches.clear();
    clockNs = OptionalLong.of(timeNs);
    tick(timeNs);
  }

  synchronized void tick(long timeNs) {
    long nowNs = advance(timeNs);
    viewers.forEach(viewer -> viewer.time(nowNs));
  }

  synchronized void publish(Channel channel, long logTimeNs, byte[] payload, boolean latched) {
    if (latched) {
      latches
          .computeIfAbsent(
              channel.index(),
              _ -> new LatchedFrames(channel, Decoders.standalone(channel, TypeCatalog.builtIn())))
          .keep(logTimeNs, payload);
    }
    long nowNs = advance(logTimeNs);
    viewers.forEach(viewer -> viewer.frame(channel.index(), logTimeNs, payload, nowNs));
  }

  synchronized void announce(int level, String id, String message) {
    viewers.forEach(viewer -> viewer.status(level, id, message));
  }

  synchronized void reportLosses() {
    viewers.forEach(Viewer::reportLoss);
  }

  private String serverInfo() {
    return Protocol.serverInfo(name, sessionId, channels);
  }

  /**
   * Moves the clients' clock, but never backwards: a viewer would take that for a seek, and empty
   * its panels.
   */
  private long advance(long timeNs) {
    if (clockNs.isEmpty() || Long.compareUnsigned(timeNs, clockNs.getAsLong()) > 0) {
      clockNs = OptionalLong.of(timeNs);
    }
    return clockNs.getAsLong();
  }

  private void subscribe(Viewer viewer, JsonNode entry) {
    JsonNode id = entry.path("id");
    JsonNode channel = entry.path("channelId");
    if (!Protocol.isId(id) || !Protocol.isId(channel) || channel.asLong() >= channels.size()) {
      viewer.status(
          Protocol.ERROR,
          "request",
          "A subscription needs an id, and the channelId of an advertised channel");
      return;
    }
    int channelId = channel.asInt();
    if (!viewer.subscribe(id.asLong(), channelId)) {
      viewer.status(
          Protocol.ERROR,
          "request",
          "Subscription " + id + " or channel " + channelId + " is in use already");
      return;
    }
    subscribedChannels.add(channelId);
    LatchedFrames latch = latches.get(channelId);
    if (latch != null) {
      latch
          .frames()
          .forEach(
              kept ->
                  viewer.frame(channelId, kept.logTimeNs(), kept.payload(), clockNs.orElseThrow()));
    }
  }

  private void forgetUnwanted() {
    subscribedChannels.removeIf(
        channelId -> viewers.stream().noneMatch(viewer -> viewer.wants(channelId)));
  }
}

package dev.reprise.engine.live.foxglove;

import static java.util.Objects.requireNonNull;

import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.encoding.Decoding;
import dev.reprise.mcap.encoding.value.DecodeException;
import dev.reprise.mcap.schema.SchemaException;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Advertises channels in a form that viewers decode, and publishes their frames from one thread.
 */
final class Publisher {
  private record Route(Channel advertised, ChannelConverter outlet, boolean latched) {}

  private final SubscriptionHub hub;
  private final Consumer<String> log;
  private final Map<Integer, Route> bySourceIndex = new HashMap<>();
  private final SortedMap<String, Long> leftOutByTopic = new TreeMap<>();
  private final int topicCount;

  /** Viewers take one type for a topic, so the first channel to name it decides. */
  Publisher(
      SubscriptionHub hub,
      List<Channel> sources,
      Function<Channel, Decoding> decodings,
      Predicate<Channel> latched,
      Consumer<String> log) {
    this.hub = hub;
    this.log = log;
    Map<String, Channel> byTopic = new LinkedHashMap<>();
    for (Channel source : sources) {
      try {
        Decoding decoding = decodings.apply(source);
        ChannelConverter outlet = ChannelConverter.of(source, decoding);
        if (decoding.decoder() == null) {
          log.accept(
              "WARNING: "
                  + source.topic()
                  + " goes out as stored, but viewers may not decode it: "
                  + decoding.problem());
        }
        Channel form = outlet.advertised();
        Channel advertised =
            byTopic.computeIfAbsent(
                source.topic(),
                topic ->
                    new Channel(
                        byTopic.size(), topic, form.messageEncoding(), form.schema(), Map.of()));
        if (advertised.messageEncoding().equals(form.messageEncoding())
            && Objects.equals(advertised.schema(), form.schema())) {
          bySourceIndex.put(source.index(), new Route(advertised, outlet, latched.test(source)));
        } else {
          log.accept(
              "WARNING: "
                  + source.topic()
                  + " has more than one type, and only the frames of one are published");
        }
      } catch (SchemaException undecodable) {
        log.accept("WARNING: " + source.topic() + " is not published: " + undecodable.getMessage());
      }
    }
    topicCount = byTopic.size();
    hub.advertise(List.copyOf(byTopic.values()));
  }

  int topicCount() {
    return topicCount;
  }

  boolean carries(Channel source) {
    return bySourceIndex.containsKey(source.index());
  }

  boolean isLatched(Channel source) {
    Route route = bySourceIndex.get(source.index());
    return route != null && route.latched();
  }

  /** Whether its frames would go anywhere now. Any thread may ask. */
  boolean isWanted(Channel source) {
    Route route = bySourceIndex.get(source.index());
    return route != null && (route.latched() || hub.isSubscribed(route.advertised().index()));
  }

  void publish(Channel source, long logTimeNs, MemorySegment data) {
    if (!isWanted(source)) {
      return;
    }
    if (data.byteSize() > Protocol.MAX_FRAME_BYTES) {
      leaveOut(source, "it is over " + (Protocol.MAX_FRAME_BYTES >> 20) + " MiB");
      return;
    }
    Route route = requireNonNull(bySourceIndex.get(source.index()));
    try {
      hub.publish(
          route.advertised(), logTimeNs, route.outlet().conversion().apply(data), route.latched());
    } catch (DecodeException | IllegalArgumentException unconvertible) {
      leaveOut(source, String.valueOf(unconvertible.getMessage()));
    }
  }

  void reportLeftOut() {
    leftOutByTopic.forEach(
        (topic, count) ->
            log.accept("WARNING: " + count + " frame(s) of " + topic + " could not be published"));
  }

  private void leaveOut(Channel source, String reason) {
    if (leftOutByTopic.merge(source.topic(), 1L, Long::sum) == 1) {
      String message = "a frame of " + source.topic() + " is left out: " + reason;
      log.accept("WARNING: " + message);
      hub.announce(Protocol.WARNING, Protocol.LEFT_OUT + source.topic(), message);
    }
  }
}

package dev.reprise.engine.live.foxglove;

import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.java_websocket.WebSocketImpl;
import org.java_websocket.exceptions.WebsocketNotConnectedException;

/**
 * One client: its subscriptions, and a bounded queue that never waits. Used under the hub's lock.
 */
final class Viewer {
  private static final long MAX_BACKLOG_BYTES = 16 << 20;
  private static final int BOOKKEEPING_BYTES = 128;

  private final WebSocketImpl connection;
  private final Consumer<String> log;
  private final String name;
  private final Map<Integer, Long> subscriptionByChannel = new HashMap<>();
  private final Deque<Integer> queuedSizes = new ArrayDeque<>();
  private long backlogBytes;
  private OptionalLong toldTimeNs = OptionalLong.empty();
  private long lostFrames;
  private boolean warned;

  Viewer(WebSocketImpl connection, Consumer<String> log) {
    this.connection = connection;
    this.log = log;
    InetSocketAddress address = connection.getRemoteSocketAddress();
    name = address == null ? "a client" : "the client at " + Endpoint.text(address);
  }

  /** False if the id or the channel has a subscription already. */
  boolean subscribe(long subscriptionId, int channelId) {
    return !subscriptionByChannel.containsValue(subscriptionId)
        && subscriptionByChannel.putIfAbsent(channelId, subscriptionId) == null;
  }

  void unsubscribe(long subscriptionId) {
    subscriptionByChannel.values().remove(subscriptionId);
  }

  boolean wants(int channelId) {
    return subscriptionByChannel.containsKey(channelId);
  }

  /** Viewers date a frame by the latest time that they were told, so the clock goes first. */
  void frame(int channelId, long logTimeNs, byte[] payload, long clockNs) {
    Long subscriptionId = subscriptionByChannel.get(channelId);
    if (subscriptionId == null) {
      return;
    }
    if (!hasRoom()) {
      lose();
      return;
    }
    time(clockNs);
    send(Protocol.messageData(subscriptionId, logTimeNs, payload));
  }

  void time(long clockNs) {
    if (!toldTimeNs.equals(OptionalLong.of(clockNs)) && hasRoom()) {
      toldTimeNs = OptionalLong.of(clockNs);
      send(Protocol.time(clockNs));
    }
  }

  /** Dropped if the client is far behind, since its own requests can cause any number of these. */
  void status(int level, String id, String message) {
    if (hasRoom()) {
      send(Protocol.status(level, id, message));
    }
  }

  void send(String text) {
    queue(text.length(), () -> connection.send(text));
  }

  void reportLoss() {
    if (lostFrames > 0) {
      send(
          Protocol.status(
              Protocol.WARNING,
              Protocol.SLOW,
              "This client read too slowly, and lost " + lostFrames + " frame(s)"));
      log.accept("WARNING: " + name + " read too slowly, and lost " + lostFrames + " frame(s)");
      lostFrames = 0;
    }
  }

  private void lose() {
    lostFrames++;
    if (!warned) {
      warned = true;
      send(
          Protocol.status(
              Protocol.WARNING,
              Protocol.SLOW,
              "This client reads too slowly, and is losing frames"));
    }
  }

  private void send(ByteBuffer message) {
    queue(message.remaining(), () -> connection.send(message));
  }

  private void queue(int sizeBytes, Runnable sending) {
    try {
      sending.run();
      queuedSizes.add(sizeBytes + BOOKKEEPING_BYTES);
      backlogBytes += sizeBytes + BOOKKEEPING_BYTES;
    } catch (WebsocketNotConnectedException leaving) {
      // The hub is about to hear of it.
    }
  }

  /** The library holds one buffer for each message that it has not finished writing. */
  private boolean hasRoom() {
    int unwritten = connection.outQueue.size();
    while (queuedSizes.size() > unwritten) {
      backlogBytes -= queuedSizes.remove();
    }
    warned &= backlogBytes > 0;
    return backlogBytes < MAX_BACKLOG_BYTES;
  }
}

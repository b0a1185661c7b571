package dev.reprise.engine.live.foxglove;

import com.fasterxml.jackson.databind.JsonNode;
import java.lang.foreign.MemorySegment;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.Objects;
import org.java_websocket.WebSocket;
import org.java_websocket.client.WebSocketClient;
import org.java_websocket.exceptions.WebsocketNotConnectedException;
import org.java_websocket.framing.CloseFrame;
import org.java_websocket.framing.Framedata;
import org.java_websocket.handshake.ServerHandshake;
import org.jspecify.annotations.Nullable;

/** A client's connection, which notices a server that has fallen silent. */
final class Connection extends WebSocketClient {
  interface Receiver {
    void text(JsonNode message);

    /** This may block, which stops reading from the server. */
    void data(long subscriptionId, long logTimeNs, MemorySegment payload);

    /**
     * @param orderly whether the server said that it was done
     */
    void closed(boolean orderly, String reason);
  }

  private static final int CONNECT_MS = 5000;
  private static final Duration PING_AFTER = Duration.ofSeconds(2);
  private static final Duration LOST_AFTER = Duration.ofSeconds(15);

  private final Receiver receiver;
  private final Thread watchdog =
      Thread.ofPlatform().daemon().name("server watchdog").unstarted(this::watch);
  private volatile long lastHeardNs = System.nanoTime();
  private volatile boolean delivering;
  private volatile String failure = "";

  Connection(URI url, Receiver receiver) {
    super(
        url,
        WebSocketHandshake.withBothSubprotocols(
            Protocol.MAX_FRAME_BYTES + Protocol.MESSAGE_HEADER_BYTES),
        null,
        CONNECT_MS);
    this.receiver = receiver;
    setDaemon(true);
    setTcpNoDelay(true);
    // The library's own check would blame the server while it is the graph that is behind.
    setConnectionLostTimeout(0);
  }

  void request(String text) {
    try {
      send(text);
    } catch (WebsocketNotConnectedException gone) {
      // The receiver hears of it.
    }
  }

  @Override
  public void onOpen(ServerHandshake response) {
    lastHeardNs = System.nanoTime();
    watchdog.start();
  }

  @Override
  public void onMessage(String text) {
    lastHeardNs = System.nanoTime();
    receiver.text(Protocol.parse(text));
  }

  @Override
  public void onMessage(ByteBuffer message) {
    delivering = true;
    message.order(ByteOrder.LITTLE_ENDIAN);
    if (message.remaining() >= Protocol.MESSAGE_HEADER_BYTES
        && message.get() == Protocol.MESSAGE_DATA) {
      receiver.data(
          Integer.toUnsignedLong(message.getInt()),
          message.getLong(),
          MemorySegment.ofBuffer(message));
    }
    lastHeardNs = System.nanoTime();
    delivering = false;
  }

  @Override
  public void onWebsocketPong(WebSocket connection, Framedata pong) {
    lastHeardNs = System.nanoTime();
  }

  @Override
  public void onError(Exception cause) {
    failure =
        cause instanceof UnknownHostException
            ? "there is no host of that name"
            : String.valueOf(cause.getMessage());
  }

  @Override
  public void onClose(int code, @Nullable String reason, boolean remote) {
    watchdog.interrupt();
    boolean orderly =
        code == CloseFrame.NORMAL || code == CloseFrame.GOING_AWAY || code == CloseFrame.NOCODE;
    String given = failure.isEmpty() ? Objects.requireNonNullElse(reason, "") : failure;
    receiver.closed(
        orderly,
        switch (code) {
          case CloseFrame.TOOBIG ->
              "it sent a message of over " + (Protocol.MAX_FRAME_BYTES >> 20) + " MiB";
          case CloseFrame.PROTOCOL_ERROR ->
              "it does not speak "
                  + String.join(" or ", Protocol.SUBPROTOCOLS)
                  + " ("
                  + given
                  + ")";
          default ->
              !given.isEmpty() ? given : orderly ? "it gave no reason" : "the server broke off";
        });
  }

  private void watch() {
    try {
      while (true) {
        Thread.sleep(PING_AFTER);
        long silentNs = delivering ? 0 : System.nanoTime() - lastHeardNs;
        if (silentNs > LOST_AFTER.toNanos()) {
          closeConnection(
              CloseFrame.ABNORMAL_CLOSE,
              "it has not answered for " + LOST_AFTER.toSeconds() + " s");
        } else if (silentNs > PING_AFTER.toNanos()) {
          sendPing();
        }
      }
    } catch (InterruptedException | WebsocketNotConnectedException closed) {
      // There is nothing left to watch.
    }
  }
}

package dev.reprise.engine.live.foxglove;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.engine.base.RunControl;
import dev.reprise.mcap.container.Frame;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.LockSupport;
import org.java_websocket.WebSocket;
import org.java_websocket.drafts.Draft_6455;
import org.java_websocket.handshake.ClientHandshake;
import org.java_websocket.server.WebSocketServer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@org.junit.jupiter.api.Timeout(60)
class RemoteInputTest {
  private static final String SCAN =
      """
      {"op":"advertise","channels":[{"id":%d,"topic":"/scan","encoding":"cdr","schemaName":"std_msgs/msg/Bool","schema":"bool data"}]}\
      """;

  private final BlockingQueue<String> log = new LinkedBlockingQueue<>();
  private final RunControl control = new RunControl(log::add, _ -> {});

  @ParameterizedTest
  @ValueSource(strings = {"foxglove.sdk.v1", "foxglove.websocket.v1"})
  void followsATopicThatComesLateGoesAndReturnsUntilTheConnectionIsLost(String subprotocol)
      throws Exception {
    try (Bridge bridge = new Bridge(subprotocol);
        RemoteInput input = new RemoteInput(bridge.url.get(), Long.MAX_VALUE, control)) {
      var channels =
          CompletableFuture.supplyAsync(
              () -> input.channels(List.of("/scan")), Thread::startVirtualThread);
      WebSocket client = bridge.client.get();
      client.send(SCAN.formatted(7));
      assertThat(channels.get().getFirst().schema().encoding()).isEqualTo("ros2msg");
      BlockingQueue<Frame> frames = new LinkedBlockingQueue<>();
      input.start(frame -> frames.add(frame.copy()));
      assertThat(bridge.requests.take().at("/subscriptions/0/channelId").asInt()).isEqualTo(7);

      log.clear();
      client.send("{\"op\":\"unadvertise\",\"channelIds\":[7]}");
      assertThat(log.take()).contains("has withdrawn /scan");
      client.send(SCAN.formatted(8).replace("bool data", "int8 data"));
      assertThat(log.take()).contains("/scan with another type");
      client.send(SCAN.formatted(9));
      JsonNode again = bridge.requests.take().at("/subscriptions/0");
      assertThat(again.get("channelId").asInt()).isEqualTo(9);
      client.send(Protocol.messageData(again.get("id").asLong(), 42, new byte[] {0, 1, 0, 0, 1}));
      Frame frame = frames.take();
      assertThat(frame.bytes()).containsExactly(0, 1, 0, 0, 1);
      assertThat(frame.publishTimeNs()).isEqualTo(42);

      client.closeConnection(1006, "");
      assertThat(control.isStopped()).as("before the graph has had the frame").isFalse();
      input.arrivals().frame(frame);
      while (!control.isStopped()) {
        Thread.sleep(5);
      }
      assertThatThrownBy(input::reportEnding)
          .hasMessageContaining("lost the connection to " + bridge.url.get());
    }
  }

  @ParameterizedTest
  @CsvSource({
    "2, '', the backlog is full, false, lost the connection",
    "2, '', a service failed, true, ''",
    "1, '', the battery is low, false, ''",
    "1, '', Send buffer limit reached, true, lack frames",
    "1, slow, losing frames, true, lack frames",
    "1, left out /scan, too large, true, lack frames",
    "1, left out /other, too large, true, ''"
  })
  void anEvictionOrADroppedFrameIsNoOrderlyEnd(
      int level, String id, String message, boolean framesFollow, String refusal) throws Exception {
    try (Bridge bridge = new Bridge("foxglove.sdk.v1");
        RemoteInput input =
            new RemoteInput(bridge.url.get() + "/?token=hunter2", Long.MAX_VALUE, control)) {
      var channels =
          CompletableFuture.supplyAsync(
              () -> input.channels(List.of("/scan")), Thread::startVirtualThread);
      WebSocket client = bridge.client.get();
      client.send(SCAN.formatted(7));
      assertThat(channels.get()).hasSize(1);
      input.start(input.arrivals()::frame);
      assertThat(bridge.requests.take().path("op").asText()).isEqualTo("subscribe");
      client.send(Protocol.status(level, id, message));
      if (framesFollow) {
        client.send(Protocol.messageData(0, 42, new byte[] {0, 1, 0, 0, 1}));
      }
      client.close();
      while (!control.isStopped()) {
        Thread.sleep(5);
      }
      if (refusal.isEmpty()) {
        input.reportEnding();
      } else {
        assertThatThrownBy(input::reportEnding)
            .hasMessageContainingAll(refusal, message, "token=***");
      }
      assertThat(log)
          .anyMatch(line -> line.contains(message))
          .noneMatch(line -> line.contains("hunter2"));
    }
  }

  @Test
  void aMissingTopicIsNamed() throws Exception {
    try (Server server = new Server(Endpoint.of("0", List.of()), "test", log::add);
        RemoteInput input = new RemoteInput(server.url(), 100_000_000, control)) {
      assertThatThrownBy(() -> input.channels(List.of("/scan")))
          .hasMessageContainingAll(
              "reads /scan", "did not advertise within 0.1 s", "--input-timeout");
    }
  }

  @Test
  void anUnreachableServerIsNamed() throws Exception {
    try (Socket notListening = new Socket()) {
      notListening.bind(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0));
      String url = "ws://127.0.0.1:" + notListening.getLocalPort();
      try (RemoteInput input = new RemoteInput(url, 1, control)) {
        assertThatThrownBy(() -> input.channels(List.of("/scan")))
            .hasMessageStartingWith("cannot connect to " + url);
      }
    }
  }

  /** Speaks one subprotocol, as each release of foxglove_bridge does. */
  private static final class Bridge extends WebSocketServer implements AutoCloseable {
    final CompletableFuture<String> url = new CompletableFuture<>();
    final CompletableFuture<WebSocket> client = new CompletableFuture<>();
    final BlockingQueue<JsonNode> requests = new LinkedBlockingQueue<>();

    Bridge(String subprotocol) {
      super(
          new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0),
          1,
          List.of(
              new Draft_6455(
                  List.of(), List.of(new org.java_websocket.protocols.Protocol(subprotocol)))));
      start();
      // The library can overlook a queued message, which the product's server also makes up for.
      Thread.startVirtualThread(
          () -> {
            while (!client.join().isClosed()) {
              getConnections().stream()
                  .filter(WebSocket::hasBufferedData)
                  .forEach(this::onWriteDemand);
              LockSupport.parkNanos(20_000_000);
            }
          });
    }

    @Override
    public void onStart() {
      url.complete("ws://127.0.0.1:" + getPort());
    }

    @Override
    public void onOpen(WebSocket connection, ClientHandshake request) {
      client.complete(connection);
    }

    @Override
    public void onMessage(WebSocket connection, String text) {
      requests.add(Protocol.parse(text));
    }

    @Override
    public void onClose(WebSocket connection, int code, String reason, boolean remote) {}

    @Override
    public void onError(WebSocket connection, Exception failure) {
      url.completeExceptionally(failure);
    }

    @Override
    public void close() throws InterruptedException {
      stop(1000);
    }
  }
}

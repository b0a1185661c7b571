package dev.reprise.engine.live.foxglove;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.mcap.container.Channel;
import java.net.http.WebSocketHandshakeException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServerTest {
  private static final Channel SAMPLES = new Channel(0, "/samples", "json", null, Map.of());

  private final List<String> log = new CopyOnWriteArrayList<>();

  @ParameterizedTest
  @CsvSource({
    "'', true",
    "https://app.foxglove.dev, true",
    "file://, true",
    "http://localhost:8080, true",
    "http://[::1]:3000, true",
    "https://viewer.example, true",
    "http://192.0.2.7:8765, true",
    "http://192.0.2.8:8765, false",
    "null, false",
    "https://viewer.example:8443, false",
    "http://app.foxglove.dev, false",
    "https://app.foxglove.dev.example, false",
    "http://localhost.example, false",
    "http://127.0.0.1.example, false",
    "ws://localhost:8765, true",
    "ws://robot.example:8765, true",
    "http://page.example@localhost, false"
  })
  void admitsOnlyKnownLocalAndAllowedOrigins(String origin, boolean admitted) {
    assertThat(new Origins(List.of("https://Viewer.example:443/")).allows(origin, "192.0.2.7:8765"))
        .isEqualTo(admitted);
  }

  @Test
  void aNameThatWasPointedAtThisMachineIsNotLocal() {
    assertThat(new Origins(List.of()).allows("http://page.example:8765", "page.example:8765"))
        .isFalse();
  }

  @Test
  void theHandshakeNeedsAGoodOriginAndEitherSubprotocol() throws Exception {
    try (Server server = server()) {
      assertThatThrownBy(() -> new Watcher(server.url(), "foxglove.sdk.v1", "https://page.example"))
          .hasCauseInstanceOf(WebSocketHandshakeException.class);
      assertThat(log).singleElement().asString().contains("https://page.example", "--allow-origin");
      assertThatThrownBy(() -> new Watcher(server.url(), "other.v1", ""))
          .hasCauseInstanceOf(WebSocketHandshakeException.class);
      for (String subprotocol : List.of("foxglove.sdk.v1", "foxglove.websocket.v1")) {
        try (Watcher watcher = new Watcher(server.url(), subprotocol, "https://app.foxglove.dev")) {
          assertThat(watcher.next("serverInfo").get("name").asText()).isEqualTo("test");
        }
      }
    }
  }

  @Test
  void aTakenPortIsRefused() {
    try (Server server = server()) {
      assertThat(server.url()).startsWith("ws://127.0.0.1:");
      assertThatThrownBy(() -> new Server(Endpoint.of(server.url(), List.of()), "second", log::add))
          .isInstanceOf(RepriseException.class)
          .hasMessageContaining("cannot listen on 127.0.0.1:");
    }
  }

  @Test
  void badRequestsAreAnsweredAndAnOversizedOneEndsTheConnection() throws Exception {
    try (Server server = server();
        Watcher watcher = new Watcher(server.url())) {
      for (String request :
          List.of("not JSON", Protocol.subscribe(0, 7), Protocol.subscribe(-1, 0))) {
        watcher.send(request);
        assertThat(watcher.next("status").get("level").asInt()).isEqualTo(Protocol.ERROR);
      }
      watcher.send(" ".repeat(LimitedSocket.MAX_REQUEST_BYTES + 1));
      assertThat(watcher.next()).isInstanceOf(Watcher.Closed.class);
    }
  }

  @Test
  void aSlowClientLosesItsOwnFramesAndIsToldSo() throws Exception {
    int frames = 200;
    try (Server server = server();
        Watcher slow = subscribed(server);
        Watcher quick = subscribed(server)) {
      for (int i = 0; i < frames; i++) {
        server.hub().publish(SAMPLES, i, new byte[256 << 10], false);
        assertThat(quick.next(Watcher.Data.class).logTimeNs()).isEqualTo(i);
      }
      server.hub().reportLosses();

      // A socket's buffer can grow, so a frame may still get through after the first warning.
      int received = 0;
      List<String> statuses = new ArrayList<>();
      while (statuses.size() < 2) {
        Object message = slow.next();
        received += message instanceof Watcher.Data ? 1 : 0;
        if (message instanceof JsonNode json) {
          assertThat(json.get("op").asText()).isEqualTo("status");
          statuses.add(json.toString());
        }
      }
      assertThat(statuses.getFirst()).contains("is losing frames");
      assertThat(statuses.getLast()).contains("lost " + (frames - received) + " frame(s)");
      assertThat(log)
          .singleElement()
          .asString()
          .contains("lost " + (frames - received) + " frame(s)");
    }
  }

  @Test
  void aLateSubscriberGetsEveryStaticTransformOnce() throws Exception {
    Channel transforms = new Channel(0, "/tf_static", "json", null, Map.of());
    try (Server server = server();
        Watcher late = new Watcher(server.url())) {
      for (byte content : new byte[] {1, 2, 1}) {
        server.hub().publish(transforms, 5, new byte[] {content}, true);
      }
      late.subscribeToAll();
      assertThat(late.next(Watcher.Data.class).payload()).containsExactly(2);
      assertThat(late.next(Watcher.Data.class).payload()).containsExactly(1);
    }
  }

  private Server server() {
    Server server = new Server(Endpoint.of("0", List.of()), "test", log::add);
    server.hub().advertise(List.of(SAMPLES));
    return server;
  }

  /** Requests are handled in order, so the answer to a bad one shows that the first was taken. */
  private static Watcher subscribed(Server server) throws InterruptedException {
    Watcher watcher = new Watcher(server.url());
    watcher.subscribeToAll();
    watcher.send("{}");
    watcher.next("status");
    return watcher;
  }
}

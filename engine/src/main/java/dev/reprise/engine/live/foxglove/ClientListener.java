package dev.reprise.engine.live.foxglove;

import dev.reprise.engine.base.files.Json;
import java.nio.ByteBuffer;
import java.nio.channels.ByteChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.java_websocket.WebSocket;
import org.java_websocket.WebSocketAdapter;
import org.java_websocket.WebSocketImpl;
import org.java_websocket.WebSocketServerFactory;
import org.java_websocket.drafts.Draft;
import org.java_websocket.exceptions.InvalidDataException;
import org.java_websocket.framing.CloseFrame;
import org.java_websocket.framing.Framedata;
import org.java_websocket.handshake.ClientHandshake;
import org.java_websocket.handshake.ServerHandshakeBuilder;
import org.java_websocket.server.WebSocketServer;
import org.jspecify.annotations.Nullable;

/** Admits WebSocket clients, and passes their requests to the hub. */
final class ClientListener extends WebSocketServer {
  private static final int MAX_CLIENTS = 16;
  private static final int MAX_REFUSALS_NAMED = 20;
  private static final Duration SWEEP_PERIOD = Duration.ofMillis(20);
  private static final long STALLED_NS = TimeUnit.SECONDS.toNanos(5);
  private static final long FAREWELL_NS = TimeUnit.SECONDS.toNanos(30);
  private static final int STOP_MS = 1000;

  private final Origins origins;
  private final SubscriptionHub hub;
  private final Consumer<String> log;
  private final Set<LimitedSocket> sockets = ConcurrentHashMap.newKeySet();
  private final Set<String> refusals = ConcurrentHashMap.newKeySet();
  private final Thread sweeper =
      Thread.ofPlatform().daemon().name("socket sweeper").unstarted(this::sweep);

  /**
   * @param socket bound already, so that a taken port is found by the caller
   */
  ClientListener(
      ServerSocketChannel socket, Origins origins, SubscriptionHub hub, Consumer<String> log) {
    super(socket);
    this.origins = origins;
    this.hub = hub;
    this.log = log;
    setWebSocketFactory(new Factory());
    setDaemon(true);
    setTcpNoDelay(true);
    // A slow client answers pings late. It should lose frames, and keep its connection.
    setConnectionLostTimeout(0);
  }

  @Override
  public void onStart() {
    sweeper.start();
  }

  @Override
  public ServerHandshakeBuilder onWebsocketHandshakeReceivedAsServer(
      WebSocket connection, Draft draft, ClientHandshake request) throws InvalidDataException {
    String origin = request.getFieldValue("Origin");
    if (!origins.allows(origin, request.getFieldValue("Host"))) {
      throw refusal(
          "a web page from '" + origin + "'. If it is your viewer, name it with --allow-origin");
    }
    if (getConnections().size() >= MAX_CLIENTS) {
      throw refusal("a client, since " + MAX_CLIENTS + " are connected");
    }
    return super.onWebsocketHandshakeReceivedAsServer(connection, draft, request);
  }

  @Override
  public void onOpen(WebSocket connection, ClientHandshake request) {
    socketOf(connection).renewAllowance();
    Viewer viewer = new Viewer((WebSocketImpl) connection, log);
    connection.setAttachment(viewer);
    hub.join(viewer);
  }

  @Override
  public void onMessage(WebSocket connection, String text) {
    socketOf(connection).renewAllowance();
    hub.request(connection.getAttachment(), Protocol.parse(text));
  }

  @Override
  public void onMessage(WebSocket connection, ByteBuffer message) {
    socketOf(connection).renewAllowance();
    hub.request(connection.getAttachment(), Json.object());
  }

  @Override
  public void onWebsocketPing(WebSocket connection, Framedata ping) {
    if (!connection.hasBufferedData()) {
      socketOf(connection).renewAllowance();
    }
    super.onWebsocketPing(connection, ping);
  }

  @Override
  public void onClose(WebSocket connection, int code, String reason, boolean remote) {
    Viewer viewer = connection.getAttachment();
    if (viewer != null) {
      hub.leave(viewer);
    }
  }

  /** One client's error closes its connection, and needs no more. */
  @Override
  public void onError(@Nullable WebSocket connection, Exception failure) {
    if (connection == null) {
      log.accept("WARNING: the server has failed: " + failure.getMessage());
    }
  }

  /** Clients get what is queued for them, for as long as they keep reading. */
  void shutDown(int code, String reason) {
    getConnections().forEach(connection -> connection.close(code, reason));
    long beganNs = System.nanoTime();
    try {
      while (System.nanoTime() - beganNs < FAREWELL_NS
          && getConnections().stream().anyMatch(connection -> isReading(connection, beganNs))) {
        Thread.sleep(SWEEP_PERIOD);
      }
      getConnections().forEach(connection -> connection.closeConnection(code, reason));
      stop(STOP_MS);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
    sweeper.interrupt();
    sockets.forEach(LimitedSocket::close);
  }

  private static boolean isReading(WebSocket connection, long sinceNs) {
    long nowNs = System.nanoTime();
    return Math.min(nowNs - sinceNs, nowNs - socketOf(connection).lastWriteNs()) < STALLED_NS;
  }

  private InvalidDataException refusal(String whom) {
    if (refusals.size() < MAX_REFUSALS_NAMED && refusals.add(whom)) {
      log.accept("WARNING: refused " + whom);
    }
    return new InvalidDataException(CloseFrame.POLICY_VALIDATION);
  }

  private void sweep() {
    try {
      while (true) {
        Thread.sleep(SWEEP_PERIOD);
        sockets.stream().filter(LimitedSocket::isHandshakeOverdue).forEach(LimitedSocket::close);
        sockets.removeIf(socket -> !socket.isOpen());
        // The library overlooks a message that is queued just as it finishes writing the last one.
        getConnections().stream().filter(WebSocket::hasBufferedData).forEach(this::onWriteDemand);
      }
    } catch (InterruptedException stopped) {
      // The server has shut down.
    }
  }

  private static LimitedSocket socketOf(WebSocket connection) {
    return (LimitedSocket) ((WebSocketImpl) connection).getChannel();
  }

  private final class Factory implements WebSocketServerFactory {
    @Override
    public WebSocketImpl createWebSocket(WebSocketAdapter adapter, Draft ignored) {
      return createWebSocket(adapter, List.of());
    }

    /** A server that is given its socket cannot also be given drafts. */
    @Override
    public WebSocketImpl createWebSocket(WebSocketAdapter adapter, List<Draft> ignored) {
      return new WebSocketImpl(
          adapter,
          List.of(WebSocketHandshake.withBothSubprotocols(LimitedSocket.MAX_REQUEST_BYTES)));
    }

    @Override
    public ByteChannel wrapChannel(SocketChannel channel, SelectionKey key) {
      LimitedSocket socket = new LimitedSocket(channel);
      sockets.add(socket);
      return socket;
    }

    @Override
    public void close() {}
  }
}

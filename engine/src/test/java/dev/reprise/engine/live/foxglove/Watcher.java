package dev.reprise.engine.live.foxglove;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A client built on the JDK's WebSocket, which reads only when it is asked to. */
final class Watcher implements WebSocket.Listener, AutoCloseable {
  record Data(int subscriptionId, long logTimeNs, byte[] payload) {}

  record Time(long timeNs) {}

  record Closed(int code) {}

  private final HttpClient http =
      HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();
  private final BlockingQueue<Object> received = new LinkedBlockingQueue<>();
  private final StringBuilder text = new StringBuilder();
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final WebSocket socket;

  Watcher(String url) {
    this(url, "foxglove.sdk.v1", "");
  }

  Watcher(String url, String subprotocol, String origin) {
    WebSocket.Builder builder = http.newWebSocketBuilder().subprotocols(subprotocol);
    if (!origin.isEmpty()) {
      builder.header("Origin", origin);
    }
    socket = builder.buildAsync(URI.create(url), this).join();
  }

  void send(String request) {
    socket.sendText(request, true).join();
  }

  /** Subscribes to every channel under its own id. */
  JsonNode subscribeToAll() throws InterruptedException {
    JsonNode channels = next("advertise").get("channels");
    channels.forEach(
        channel ->
            send(Protocol.subscribe(channel.get("id").asLong(), channel.get("id").asLong())));
    return channels;
  }

  JsonNode next(String operation) throws InterruptedException {
    while (true) {
      if (next() instanceof JsonNode message && message.get("op").asText().equals(operation)) {
        return message;
      }
    }
  }

  <T> T next(Class<T> kind) throws InterruptedException {
    Object message = next();
    while (!kind.isInstance(message)) {
      message = next();
    }
    return kind.cast(message);
  }

  Object next() throws InterruptedException {
    socket.request(1);
    return requireNonNull(received.poll(30, TimeUnit.SECONDS), "the server sent nothing more");
  }

  @Override
  public void onOpen(WebSocket opened) {}

  @Override
  public CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
    text.append(part);
    if (last) {
      received.add(Protocol.parse(text.toString()));
      text.setLength(0);
    } else {
      from.request(1);
    }
    return null;
  }

  @Override
  public CompletionStage<?> onBinary(WebSocket from, ByteBuffer part, boolean last) {
    bytes.writeBytes(MemorySegment.ofBuffer(part).toArray(ValueLayout.JAVA_BYTE));
    if (last) {
      ByteBuffer whole = ByteBuffer.wrap(bytes.toByteArray()).order(ByteOrder.LITTLE_ENDIAN);
      bytes.reset();
      received.add(
          whole.get() == 2
              ? new Time(whole.getLong())
              : new Data(
                  whole.getInt(),
                  whole.getLong(),
                  MemorySegment.ofBuffer(whole).toArray(ValueLayout.JAVA_BYTE)));
    } else {
      from.request(1);
    }
    return null;
  }

  @Override
  public CompletionStage<?> onClose(WebSocket from, int code, String reason) {
    received.add(new Closed(code));
    return null;
  }

  @Override
  public void onError(WebSocket from, Throwable failure) {
    received.add(new Closed(-1));
  }

  @Override
  public void close() {
    socket.abort();
    http.shutdownNow();
  }
}

package dev.reprise.engine.live.foxglove;

import java.util.List;
import org.java_websocket.drafts.Draft;
import org.java_websocket.drafts.Draft_6455;
import org.java_websocket.protocols.IProtocol;

/** The WebSocket handshake that both our server and our client use. */
final class WebSocketHandshake {
  private WebSocketHandshake() {}

  static Draft withBothSubprotocols(int maxMessageBytes) {
    return new Draft_6455(
        List.of(),
        Protocol.SUBPROTOCOLS.stream()
            .<IProtocol>map(org.java_websocket.protocols.Protocol::new)
            .toList(),
        maxMessageBytes);
  }
}

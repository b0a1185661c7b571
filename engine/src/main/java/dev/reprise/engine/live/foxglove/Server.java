package dev.reprise.engine.live.foxglove;

import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.util.function.Consumer;
import org.java_websocket.framing.CloseFrame;

/** A listening server. Closing it tells the clients whether the frames ended as they should. */
public final class Server implements AutoCloseable {
  private final SubscriptionHub hub;
  private final ClientListener listener;
  private final String url;
  private boolean finished;

  /**
   * @param name what viewers call the source
   */
  public Server(Endpoint endpoint, String name, Consumer<String> log) {
    ServerSocketChannel socket = endpoint.listen();
    url =
        "ws://"
            + Endpoint.text(
                new InetSocketAddress(
                    endpoint.address().getAddress(), socket.socket().getLocalPort()));
    if (!endpoint.address().getAddress().isLoopbackAddress()) {
      log.accept(
          "WARNING: whoever can reach "
              + url
              + " can read every topic; there is no password or encryption");
    }
    hub = new SubscriptionHub(name);
    listener = new ClientListener(socket, endpoint.origins(), hub, log);
    listener.start();
  }

  public String url() {
    return url;
  }

  SubscriptionHub hub() {
    return hub;
  }

  /** Nothing has gone wrong, and no more frames will come. */
  void finish() {
    finished = true;
  }

  @Override
  public void close() {
    hub.reportLosses();
    listener.shutDown(
        finished ? CloseFrame.NORMAL : CloseFrame.UNEXPECTED_CONDITION,
        finished ? "there are no more frames" : "the source of the frames has failed");
  }
}

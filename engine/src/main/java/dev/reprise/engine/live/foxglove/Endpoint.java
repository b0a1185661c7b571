package dev.reprise.engine.live.foxglove;

import dev.reprise.engine.base.RepriseException;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.nio.channels.ServerSocketChannel;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where to listen, and for which web pages. */
public record Endpoint(InetSocketAddress address, Origins origins) {
  public static final String DEFAULT_ADDRESS = "127.0.0.1:8765";
  private static final int MAX_PORT = 65_535;
  private static final Pattern ADDRESS =
      Pattern.compile("(?:ws://)?(?:(?<host>\\[[^]]+]|[^:/\\[\\]]*):)?(?<port>\\d{1,5})/?");

  /**
   * @param address PORT, on loopback, or HOST:PORT
   */
  public static Endpoint of(String address, List<String> allowedOrigins) {
    Matcher parts = ADDRESS.matcher(address);
    if (!parts.matches() || Integer.parseInt(parts.group("port")) > MAX_PORT) {
      throw RepriseException.refused(
          "'"
              + address
              + "' is no address to listen on. Give PORT or HOST:PORT, such as 8765, 0.0.0.0:8765"
              + " or [::1]:8765");
    }
    String host = parts.group("host");
    InetSocketAddress resolved =
        new InetSocketAddress(
            host == null || host.isEmpty() ? "127.0.0.1" : host,
            Integer.parseInt(parts.group("port")));
    if (resolved.isUnresolved()) {
      throw RepriseException.refused(
          "cannot listen on " + address + ": there is no host of that name");
    }
    return new Endpoint(resolved, new Origins(allowedOrigins));
  }

  static String text(InetSocketAddress address) {
    String host = address.getAddress().getHostAddress();
    return (host.contains(":") ? "[" + host + "]" : host) + ":" + address.getPort();
  }

  ServerSocketChannel listen() {
    try {
      ServerSocketChannel socket =
          ServerSocketChannel.open(
              address.getAddress() instanceof Inet4Address
                  ? StandardProtocolFamily.INET
                  : StandardProtocolFamily.INET6);
      try {
        return socket.bind(address);
      } catch (IOException failure) {
        socket.close();
        throw failure;
      }
    } catch (IOException | UnsupportedOperationException failure) {
      throw RepriseException.refused(
          "cannot listen on "
              + text(address)
              + ": "
              + failure.getMessage()
              + ". Choose another address; port 0 takes any that is free");
    }
  }
}

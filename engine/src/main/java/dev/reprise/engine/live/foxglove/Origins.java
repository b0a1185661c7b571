package dev.reprise.engine.live.foxglove;

import dev.reprise.engine.base.RepriseException;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The web pages that may connect. A browser lets any page open a WebSocket to this machine, and
 * only says which page it is. No name is ever looked up or matched with the Host header, since a
 * page's owner can point their own name here.
 */
public final class Origins {
  /**
   * The origins that are always allowed. Desktop viewers load their page from a file. {@code null}
   * is not listed, since any site can send it.
   */
  private static final Set<String> VIEWERS =
      Set.of(
          "https://app.foxglove.dev",
          "https://studio.foxglove.dev",
          "https://lichtblick-suite.github.io",
          "file://");

  private final Set<String> allowed = new HashSet<>(VIEWERS);

  /**
   * @param further as given to --allow-origin
   */
  public Origins(List<String> further) {
    for (String given : further) {
      String origin = normal(given);
      if (!origin.equals("null") && site(origin) == null) {
        throw RepriseException.refused(
            "--allow-origin takes a scheme and a host, with no path or wildcard, such as"
                + " https://viewer.example:8080; not '"
                + given
                + "'");
      }
      allowed.add(origin);
    }
  }

  /**
   * @param header empty from a program that is no browser
   * @param hostHeader some such programs repeat it as their origin
   */
  boolean allows(String header, String hostHeader) {
    String origin = normal(header);
    if (header.isEmpty() || allowed.contains(origin)) {
      return true;
    }
    // No web page has such an origin. Programs such as PlotJuggler give the server's own URL.
    if (origin.startsWith("ws://") || origin.startsWith("wss://")) {
      return true;
    }
    URI site = site(origin);
    if (site == null || !Set.of("http", "https").contains(site.getScheme())) {
      return false;
    }
    try {
      return site.getHost().equals("localhost")
          || InetAddress.ofLiteral(site.getHost()).isLoopbackAddress()
          || site.getRawAuthority().equals(hostHeader);
    } catch (IllegalArgumentException nameRatherThanAddress) {
      return false;
    }
  }

  private static String normal(String origin) {
    return origin
        .toLowerCase(Locale.ROOT)
        .replaceFirst("(?<!/)/$", "")
        .replaceFirst("^(http://.+):80$", "$1")
        .replaceFirst("^(https://.+):443$", "$1");
  }

  private static @Nullable URI site(String origin) {
    try {
      URI uri = new URI(origin);
      return uri.getHost() != null
              && uri.getRawUserInfo() == null
              && origin.equals(uri.getScheme() + "://" + uri.getRawAuthority())
          ? uri
          : null;
    } catch (URISyntaxException malformed) {
      return null;
    }
  }
}

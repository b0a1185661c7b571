package dev.reprise.app.cli;

import dev.reprise.app.terminal.Terminal;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.live.foxglove.Endpoint;
import dev.reprise.engine.live.foxglove.LiveBroadcast;
import dev.reprise.engine.live.foxglove.RemoteInput;
import dev.reprise.engine.live.foxglove.Server;
import dev.reprise.engine.runtime.GraphProcess;
import dev.reprise.engine.runtime.RunListener;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A live run's connections: to viewers, and to the server of its outside inputs. */
final class LiveOptions {
  static final String ALLOW_ORIGIN =
      "Also let this web page connect, such as https://viewer.example:8080.";
  private static final long DEFAULT_INPUT_TIMEOUT_NS = TimeUnit.SECONDS.toNanos(10);
  private static final Pattern URL = Pattern.compile("[A-Za-z]{2,}://");

  @Option(
      names = "--serve",
      arity = "0..1",
      paramLabel = "[HOST:]PORT",
      fallbackValue = Endpoint.DEFAULT_ADDRESS,
      description =
          "Publish the run's topics to Foxglove, Lichtblick and PlotJuggler. Default: "
              + Endpoint.DEFAULT_ADDRESS
              + ".")
  @Nullable String address;

  @Option(names = "--allow-origin", paramLabel = "ORIGIN", description = ALLOW_ORIGIN)
  List<String> origins = new ArrayList<>();

  @Option(
      names = "--input-timeout",
      paramLabel = "S",
      converter = SecondsConverter.class,
      description =
          "How long a server that --input names may take to advertise the graph's topics. Default:"
              + " 10.")
  @Nullable Long inputTimeoutNs;

  /** The recording that --input names, if that is what it names. */
  static @Nullable Path bag(@Nullable String input) {
    return input == null || isUrl(input) ? null : Path.of(input);
  }

  @Nullable RemoteInput remoteInput(@Nullable String input, boolean fast, RunControl control) {
    if (input == null || !isUrl(input)) {
      if (inputTimeoutNs != null) {
        throw RepriseException.refused("--input-timeout needs --input ws://HOST:PORT");
      }
      return null;
    }
    if (fast) {
      throw RepriseException.refused(
          "a server's frames come on the wall clock, so --input "
              + input
              + " cannot go with --fast");
    }
    if (inputTimeoutNs != null && inputTimeoutNs == 0) {
      throw RepriseException.refused("--input-timeout must be more than 0 seconds");
    }
    return new RemoteInput(
        input, Objects.requireNonNullElse(inputTimeoutNs, DEFAULT_INPUT_TIMEOUT_NS), control);
  }

  @Nullable Server server(String graph, boolean onWallClock) {
    if (address == null) {
      if (!origins.isEmpty()) {
        throw RepriseException.refused("--allow-origin needs --serve");
      }
      return null;
    }
    if (!onWallClock) {
      throw RepriseException.refused(
          "--serve needs the wall clock, which --fast and --input BAG do not follow. Record the run"
              + " and `reprise bag play` it, or play the bag and give its ws:// address to"
              + " --input");
    }
    Server server = new Server(Endpoint.of(address, origins), "Reprise: " + graph, Terminal::say);
    Terminal.say("serving at " + server.url());
    return server;
  }

  static List<Function<GraphProcess, RunListener>> listeners(
      @Nullable Server server, @Nullable RemoteInput remote) {
    List<Function<GraphProcess, RunListener>> listeners = new ArrayList<>();
    if (server != null) {
      listeners.add(run -> new LiveBroadcast(server, run, Terminal::say));
    }
    if (remote != null) {
      listeners.add(_ -> remote.arrivals());
    }
    return listeners;
  }

  private static boolean isUrl(String input) {
    return URL.matcher(input).lookingAt();
  }
}

package dev.reprise.engine.live.foxglove;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.text.Seconds;
import dev.reprise.engine.base.text.Secrets;
import dev.reprise.engine.runtime.LiveSource;
import dev.reprise.engine.runtime.RunListener;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.schema.yaml.Suggestions;
import java.lang.foreign.MemorySegment;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Feeds a live graph from a server. When the connection ends, the run stops, once the graph has had
 * every frame that came.
 */
public final class RemoteInput implements LiveSource {
  private record Ending(boolean orderly, String reason) {}

  private static final long POLL_NS = TimeUnit.MILLISECONDS.toNanos(10);
  private static final long QUIET_WAIT_NS = TimeUnit.SECONDS.toNanos(1);
  private static final long HANDSHAKE_NS = TimeUnit.SECONDS.toNanos(10);
  private static final long RETRY_NS = TimeUnit.MILLISECONDS.toNanos(200);
  private static final int MAX_PORT = 65_535;

  private final URI address;

  /** For messages, without any password or token. */
  private final String url;

  private final long timeoutNs;
  private final RunControl control;
  private final AtomicLong framesUnderway = new AtomicLong();
  private volatile Connection connection;
  private boolean lateStart;
  private volatile List<String> topics = List.of();
  private volatile Subscriptions subscriptions =
      new Subscriptions(List.of(), _ -> {}, _ -> {}, _ -> {});
  private volatile @Nullable Consumer<Frame> sink;
  private volatile @Nullable Ending ending;
  private volatile @Nullable String loss;
  private volatile boolean closed;

  /**
   * @param timeoutNs how long the server may take to advertise the graph's topics
   */
  public RemoteInput(String url, long timeoutNs, RunControl control) {
    address = parse(url);
    this.url = Secrets.maskWritten(url);
    this.timeoutNs = timeoutNs;
    this.control = control;
    connection = new Connection(address, new Receiver());
  }

  @Override
  public List<Channel> channels(List<String> outsideTopics) {
    if (outsideTopics.isEmpty()) {
      throw RepriseException.refused(
          "the graph reads no outside topic, so "
              + url
              + " would feed nothing. Give an input a source such as /scan");
    }
    topics = List.copyOf(outsideTopics);
    if (!connect()) {
      Ending ended = ending;
      throw RepriseException.refused(
          "cannot connect to "
              + url
              + ": "
              + (ended == null ? "it does not answer" : ended.reason())
              + ". Start `reprise bag play` or foxglove_bridge there first");
    }
    BooleanSupplier complete = () -> subscriptions.missing().isEmpty();
    if (!await(complete, Math.min(QUIET_WAIT_NS, timeoutNs))
        && timeoutNs > QUIET_WAIT_NS
        && ending == null) {
      control.log(
          "waiting for " + url + " to advertise " + String.join(", ", subscriptions.missing()));
      boolean _ = await(complete, timeoutNs - QUIET_WAIT_NS);
    }
    requireConnected();
    return subscriptions.settle().orElseThrow(this::missingTopics);
  }

  @Override
  public void expectLateStart() {
    lateStart = true;
  }

  @Override
  public void start(Consumer<Frame> frames) {
    sink = frames;
    subscriptions.start();
    stopIfDrained();
  }

  /** The run must have this listener, which sees the frames reach the graph. */
  public RunListener arrivals() {
    return new RunListener() {
      @Override
      public void frame(Frame frame) {
        if (topics.contains(frame.channel().topic())) {
          framesUnderway.decrementAndGet();
          stopIfDrained();
        }
      }

      @Override
      public void close() {
        RemoteInput.this.close();
      }
    };
  }

  /** After the run: says so if the server ended it, and throws if frames were lost. */
  public void reportEnding() {
    Ending ended = ending;
    if (ended != null && !ended.orderly()) {
      throw RepriseException.refused(
          "lost the connection to " + url + ": " + ended.reason() + ". The run stopped there");
    }
    if (ended != null) {
      control.log(url + " closed the connection, which ended the run: " + ended.reason());
    }
    if (loss != null) {
      throw RepriseException.refused(
          "the graph and its recording lack frames, as "
              + url
              + " "
              + loss
              + ". Send fewer or smaller frames, each topic with one type");
    }
  }

  @Override
  public void close() {
    closed = true;
    connection.close();
  }

  private boolean connect() {
    long beganNs = System.nanoTime();
    while (true) {
      subscriptions = new Subscriptions(topics, connection::request, this::warn, this::lose);
      connection.connect();
      if (await(connection::isOpen, HANDSHAKE_NS)) {
        return true;
      }
      if (!lateStart || ending == null || System.nanoTime() - beganNs >= timeoutNs) {
        return false;
      }
      LockSupport.parkNanos(RETRY_NS);
      ending = null;
      connection = new Connection(address, new Receiver());
    }
  }

  private void requireConnected() {
    Ending ended = ending;
    if (ended != null) {
      throw RepriseException.refused(
          url + " closed the connection before the run began: " + ended.reason());
    }
  }

  private RepriseException missingTopics() {
    List<String> missing = subscriptions.missing();
    return RepriseException.refused(
        "the graph reads "
            + String.join(", ", missing)
            + ", which "
            + url
            + " did not advertise within "
            + Seconds.text(timeoutNs)
            + " s"
            + (missing.isEmpty()
                ? ""
                : Suggestions.didYouMean(missing.getFirst(), subscriptions.namesSeen()))
            + ". Start the publisher, or wait longer with --input-timeout");
  }

  private boolean await(BooleanSupplier condition, long limitNs) {
    long beganNs = System.nanoTime();
    while (!condition.getAsBoolean()) {
      if (control.isStopped() || control.isCancelled()) {
        throw new CancellationException();
      }
      if (ending != null || System.nanoTime() - beganNs >= limitNs) {
        return false;
      }
      LockSupport.parkNanos(POLL_NS);
    }
    return true;
  }

  private void stopIfDrained() {
    if (ending != null && sink != null && framesUnderway.get() == 0) {
      control.stop();
    }
  }

  private void warn(String whatTheServerDid) {
    control.log("WARNING: " + url + " " + whatTheServerDid);
  }

  private void lose(String whatTheServerDid) {
    loss = whatTheServerDid;
    warn(whatTheServerDid);
  }

  private static URI parse(String text) {
    try {
      URI url = new URI(text);
      if (("ws".equals(url.getScheme()) || "wss".equals(url.getScheme()))
          && url.getHost() != null
          && url.getPort() <= MAX_PORT) {
        return url;
      }
    } catch (URISyntaxException malformed) {
      // Refused below, like any other.
    }
    throw RepriseException.refused(
        "--input takes a recording or a server, such as ws://robot:8765; not '"
            + Secrets.maskWritten(text)
            + "'");
  }

  private final class Receiver implements Connection.Receiver {
    private final Map<Integer, Long> countByChannel = new HashMap<>();

    /** The server's last error, unless a frame has come since. */
    private volatile @Nullable String error;

    @Override
    public void text(JsonNode message) {
      switch (message.path("op").asText()) {
        case "advertise" -> message.path("channels").forEach(subscriptions::advertised);
        case "unadvertise" ->
            message
                .path("channelIds")
                .valueStream()
                .filter(Protocol::isId)
                .forEach(id -> subscriptions.withdrawn(id.asLong()));
        case "status" -> status(message);
        default -> {}
      }
    }

    private void status(JsonNode status) {
      String text = status.path("message").asText();
      int level = status.path("level").asInt();
      if (level >= Protocol.ERROR) {
        error = text;
      }
      if (Protocol.tellsOfLoss(status, topics)) {
        lose("says: " + text);
      } else if (level >= Protocol.WARNING) {
        warn("says: " + text);
      }
    }

    @Override
    public void data(long subscriptionId, long logTimeNs, MemorySegment payload) {
      error = null;
      Channel channel = subscriptions.channelOf(subscriptionId);
      if (channel != null && !closed) {
        long sequence =
            Integer.toUnsignedLong(
                (int) (countByChannel.merge(channel.index(), 1L, Long::sum) - 1));
        framesUnderway.incrementAndGet();
        requireNonNull(sink).accept(new Frame(channel, sequence, logTimeNs, logTimeNs, payload));
      }
    }

    @Override
    public void closed(boolean orderly, String reason) {
      if (!closed) {
        // Foxglove's server closes with no code whether it stops or evicts a client. Only the
        // error before it tells the two apart.
        String lastError = error;
        ending = lastError == null ? new Ending(orderly, reason) : new Ending(false, lastError);
        stopIfDrained();
      }
    }
  }
}

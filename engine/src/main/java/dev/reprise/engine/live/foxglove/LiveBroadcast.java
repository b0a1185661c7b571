package dev.reprise.engine.live.foxglove;

import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.recording.LatchedFrames;
import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.engine.runtime.GraphProcess;
import dev.reprise.engine.runtime.RunListener;
import dev.reprise.engine.runtime.link.ChannelSpec;
import dev.reprise.engine.workspace.graph.Graph;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.encoding.Decoders;
import dev.reprise.mcap.schema.TypeCatalog;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Serves a live run. Frames are converted and sent on a thread of its own, so the run never waits.
 */
public final class LiveBroadcast implements RunListener {
  private static final long MAX_QUEUED_BYTES = 32 << 20;
  private static final int BOOKKEEPING_BYTES = 128;
  private static final long TICK_NS = TimeUnit.MILLISECONDS.toNanos(20);

  private final Server server;
  private final Publisher publisher;
  private final Consumer<String> log;
  private final BlockingQueue<Frame> queue = new LinkedBlockingQueue<>();
  private final AtomicLong queuedBytes = new AtomicLong();
  private final AtomicLong lostFrames = new AtomicLong();
  private final Thread sender =
      Thread.ofPlatform().daemon().name("broadcast").unstarted(this::send);
  private volatile long clockNs;
  private volatile boolean closing;

  /**
   * @param server the caller closes it, after the run
   */
  public LiveBroadcast(Server server, GraphProcess run, Consumer<String> log) {
    this.server = server;
    this.log = log;
    List<ChannelSpec> specs = run.started().orElseThrow().channels();
    publisher =
        new Publisher(
            server.hub(),
            run.channels().stream().filter(channel -> !Reserved.isReserved(channel)).toList(),
            channel ->
                channel.messageEncoding().equals(Graph.CERULION)
                    ? specs.get(channel.index()).decoding()
                    : Decoders.standalone(channel, TypeCatalog.builtIn()),
            channel -> LatchedFrames.suits(channel, false),
            log);
    sender.start();
  }

  @Override
  public void frame(Frame frame) {
    if (publisher.isWanted(frame.channel())) {
      if (queuedBytes.get() < MAX_QUEUED_BYTES) {
        queuedBytes.addAndGet(cost(frame));
        queue.add(frame.copy());
      } else {
        lostFrames.incrementAndGet();
      }
    }
    clockNs = frame.logTimeNs();
  }

  @Override
  public void ended(@Nullable NodeFailure failure) {
    if (failure == null) {
      server.finish();
    }
  }

  @Override
  public void close() {
    closing = true;
    try {
      sender.join();
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      return;
    }
    publisher.reportLeftOut();
    if (lostFrames.get() > 0) {
      log.accept(
          "WARNING: "
              + lostFrames
              + " frame(s) came too fast to be served. The graph and its recording had them all");
    }
  }

  private void send() {
    long lastTickNs = System.nanoTime();
    boolean warned = false;
    try {
      while (!closing || !queue.isEmpty()) {
        // Read first: every frame that is earlier than this has been queued.
        long reachedNs = clockNs;
        Frame frame = queue.poll(TICK_NS, TimeUnit.NANOSECONDS);
        if (frame != null) {
          reachedNs = frame.logTimeNs();
          publisher.publish(frame.channel(), reachedNs, frame.data());
          queuedBytes.addAndGet(-cost(frame));
        }
        if (System.nanoTime() - lastTickNs >= TICK_NS) {
          lastTickNs = System.nanoTime();
          server.hub().tick(reachedNs);
        }
        if (!warned && lostFrames.get() > 0) {
          warned = true;
          server
              .hub()
              .announce(
                  Protocol.WARNING,
                  Protocol.OVERRUN,
                  "The graph makes frames faster than they can be served, and some are left out");
        }
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private static long cost(Frame frame) {
    return frame.data().byteSize() + BOOKKEEPING_BYTES;
  }
}

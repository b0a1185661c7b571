package dev.reprise.engine.live.attach;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.process.TetheredPath;
import dev.reprise.engine.live.flashback.Flashback;
import dev.reprise.engine.recording.trace.Checkpoint;
import dev.reprise.engine.runtime.GraphProcess;
import dev.reprise.engine.runtime.RunListener;
import dev.reprise.engine.runtime.link.HostRequest;
import dev.reprise.engine.runtime.link.Link;
import dev.reprise.engine.workspace.git.Revision;
import dev.reprise.mcap.container.Frame;
import java.io.Closeable;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** Lets the user's other commands join a run: to record it, or to ask for a capture. */
public final class AttachServer implements RunListener {
  private static final long QUEUE_BUDGET_BYTES =
      Math.min(64 << 20, Runtime.getRuntime().maxMemory() / 8);
  private static final int MAX_RECORDERS = 4;

  /** How long an ended run waits for its recorders to take the rest. */
  private static final Duration DRAIN_TIMEOUT = Duration.ofSeconds(5);

  private final GraphProcess run;
  private final @Nullable Flashback flashback;
  private final @Nullable Revision revision;
  private final List<RecorderQueue> feeds = new CopyOnWriteArrayList<>();
  private final Queue<Thread> senders = new ConcurrentLinkedQueue<>();
  private final Queue<Closeable> open = new ConcurrentLinkedQueue<>();

  /** A run that cannot be joined goes on, with a warning. */
  public AttachServer(GraphProcess run, @Nullable Flashback flashback, RunControl control) {
    this.run = run;
    this.flashback = flashback;
    revision = run.revision();
    try {
      RunFolder folder = new RunFolder();
      ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
      open.add(server);
      Files.deleteIfExists(folder.ownSocket());
      server.bind(UnixDomainSocketAddress.of(folder.ownSocket()));
      open.add(() -> Files.deleteIfExists(folder.ownSocket()));
      open.add(new TetheredPath(folder.ownSocket())::close);
      Thread.ofPlatform().daemon().name("attach").start(() -> accept(server, folder));
    } catch (IOException failure) {
      control.log(
          "WARNING: "
              + RepriseException.cannot(
                      "let `bag record` and `graph capture` join this run", failure)
                  .getMessage());
    }
  }

  @Override
  public void frame(Frame frame) {
    for (RecorderQueue feed : feeds) {
      feed.frame(frame);
    }
  }

  @Override
  public void betweenSteps() {
    start(null);
    feeds.forEach(RecorderQueue::betweenSteps);
  }

  @Override
  public void checkpoint(Checkpoint checkpoint) {
    start(checkpoint);
  }

  @Override
  public void ended(@Nullable NodeFailure failure) {
    for (RecorderQueue feed : feeds) {
      feed.betweenSteps();
      feed.end(failure);
    }
  }

  @Override
  public void close() {
    feeds.forEach(feed -> feed.end(null));
    try {
      Instant deadline = Instant.now().plus(DRAIN_TIMEOUT);
      for (Thread sender : senders) {
        boolean _ = sender.join(Duration.between(Instant.now(), deadline));
      }
      for (Closeable part : open) {
        part.close();
      }
    } catch (InterruptedException | IOException left) {
      // Whoever finds a dead socket removes it.
    }
  }

  private void start(@Nullable Checkpoint checkpoint) {
    for (RecorderQueue feed : feeds) {
      if (feed.awaitsStart(checkpoint != null)) {
        feed.start(new AttachEvent.Joined(run.started().orElseThrow(), checkpoint, revision));
      }
    }
  }

  private void accept(ServerSocketChannel server, RunFolder folder) {
    try {
      while (true) {
        SocketChannel peer = server.accept();
        Thread.ofPlatform().daemon().name("attached").start(() -> serve(peer, folder));
      }
    } catch (IOException runEnded) {
      // Nobody can join it any more.
    }
  }

  private void serve(SocketChannel peer, RunFolder folder) {
    open.add(peer);
    try (var link = new Link<>(peer, AttachEvent.CODEC, AttachRequest.CODEC)) {
      if (!folder.isSameUser(peer)) {
        return;
      }
      link.writeText(AttachEvent.greeting());
      link.send(
          new AttachEvent.Hello(
              run.started().orElseThrow().manifest().graph().name(),
              ProcessHandle.current().pid(),
              run.workspace().root().toString()));
      AttachRequest request = link.receive(List.of());
      senders.add(Thread.currentThread());
      if (request == AttachRequest.CAPTURE) {
        link.send(capture());
      } else if (feeds.size() < MAX_RECORDERS) {
        feed(link, request == AttachRequest.RECORD_RUN);
      }
    } catch (IOException | InterruptedException peerGone) {
      // The run does not depend on it.
    } finally {
      senders.remove(Thread.currentThread());
      open.remove(peer);
    }
  }

  private AttachEvent.Captured capture() {
    if (flashback == null) {
      return new AttachEvent.Captured("", "it was started with --flashback 0, so it keeps nothing");
    }
    try {
      return new AttachEvent.Captured(flashback.capture().join().toString(), "");
    } catch (CompletionException failure) {
      return new AttachEvent.Captured(
          "", RepriseException.from(requireNonNull(failure.getCause())).getMessage());
    }
  }

  private void feed(Link<AttachEvent, AttachRequest> link, boolean withTrace)
      throws IOException, InterruptedException {
    RecorderQueue feed = new RecorderQueue(run.channels().size(), withTrace, QUEUE_BUDGET_BYTES);
    feeds.add(feed);
    Thread.ofPlatform()
        .daemon()
        .name("attached leave")
        .start(
            () -> {
              try {
                AttachRequest _ = link.receive(List.of());
              } catch (IOException peerGone) {
                // It has left either way.
              }
              feed.end(null);
            });
    try {
      run.ask(withTrace ? HostRequest.Command.CHECKPOINT : HostRequest.Command.REPORT_IDLE);
      feed.sendAll(link);
    } finally {
      feeds.remove(feed);
    }
  }
}

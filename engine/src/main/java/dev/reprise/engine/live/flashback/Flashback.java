package dev.reprise.engine.live.flashback;

import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.recording.trace.Checkpoint;
import dev.reprise.engine.runtime.GraphProcess;
import dev.reprise.engine.runtime.RunListener;
import dev.reprise.engine.runtime.link.HostRequest;
import dev.reprise.engine.runtime.link.RunPlan;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.mcap.container.Frame;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a run's last seconds, and writes them when a node fails or asks, or the user does. Writing
 * never holds up the graph.
 */
public final class Flashback implements RunListener {
  public static final long DEFAULT_SPAN_NS = TimeUnit.SECONDS.toNanos(30);
  public static final long DEFAULT_BUDGET_BYTES = 256L << 20;

  /**
   * The time span and the memory budget are divided into this many parts, which are dropped oldest
   * first.
   */
  static final int PARTS = 6;

  private static final int MAX_CAUSES = 20;

  private final GraphProcess run;
  private final RunControl control;
  private final CaptureBuffer ring;
  private final CaptureFiles files;
  private final ExecutorService writer =
      Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().name("flashback").factory());
  private final Set<String> causes = new LinkedHashSet<>();
  private final Queue<CompletableFuture<Path>> waitingUsers = new ConcurrentLinkedQueue<>();
  private CompletableFuture<?> writing = CompletableFuture.completedFuture(null);
  private long clockNs;
  private long quietUntilNs;
  private volatile boolean closed;
  private volatile @Nullable String lostCapture;

  public Flashback(GraphProcess run, long spanNs, long budgetBytes, RunControl control) {
    this.run = run;
    this.control = control;
    ring = new CaptureBuffer(spanNs, budgetBytes);
    files = new CaptureFiles(run.workspace(), run.started().orElseThrow(), run.revision(), spanNs);
  }

  public static RunPlan.Cadence cadence(long spanNs, long budgetBytes) {
    return new RunPlan.Cadence(Math.ceilDiv(spanNs, PARTS), budgetBytes / PARTS, -1);
  }

  /** Starts a capture that the user asked for. Any thread may call it. */
  public CompletableFuture<Path> capture() {
    CompletableFuture<Path> file = new CompletableFuture<>();
    waitingUsers.add(file);
    run.ask(HostRequest.Command.REPORT_IDLE);
    if (closed) {
      file.completeExceptionally(RepriseException.refused("the run has ended"));
    }
    return file;
  }

  /** The graph runs on after a capture that could not be written, and fails when it has ended. */
  public void requireCapturesWritten() {
    String lost = lostCapture;
    if (lost != null) {
      throw RepriseException.refused(lost);
    }
  }

  @Override
  public void frame(Frame frame) {
    clockNs = frame.logTimeNs();
    ring.add(frame);
  }

  @Override
  public void checkpoint(Checkpoint checkpoint) {
    ring.begin(checkpoint, () -> captureIfAsked(true));
  }

  @Override
  public void captureAsked(String reason) {
    if (causes.size() < MAX_CAUSES) {
      causes.add(reason);
    }
    betweenSteps();
  }

  /**
   * A node that keeps asking gets one capture per time span, which together cover all of its
   * requests.
   */
  @Override
  public void betweenSteps() {
    captureIfAsked(clockNs >= quietUntilNs);
  }

  @Override
  public void ended(@Nullable NodeFailure failure) {
    if (failure != null) {
      causes.add("node '" + failure.nodeId() + "' failed " + failure.when());
    }
    if (!ring.isEmpty() && (!causes.isEmpty() || !waitingUsers.isEmpty())) {
      write(failure);
    }
  }

  @Override
  public void close() {
    closed = true;
    writer.close();
    ring.close();
    waitingUsers.forEach(
        user -> user.completeExceptionally(RepriseException.refused("the run has ended")));
  }

  private void captureIfAsked(boolean forNodesToo) {
    if (((forNodesToo && !causes.isEmpty()) || !waitingUsers.isEmpty()) && !ring.isEmpty()) {
      if (!run.isLive()) {
        // On a virtual clock, wait for the capture, or the run would get far past the moment that
        // was asked for.
        var _ = writing.join();
      }
      if (writing.isDone()) {
        write(null);
      }
    }
  }

  private void write(@Nullable NodeFailure failure) {
    List<CompletableFuture<Path>> users = new ArrayList<>();
    while (!waitingUsers.isEmpty()) {
      users.add(waitingUsers.remove());
      causes.add("the user asked");
    }
    List<String> why = List.copyOf(causes);
    causes.clear();
    quietUntilNs = clockNs + Math.min(files.spanNs(), Long.MAX_VALUE - clockNs);
    List<CapturedSteps> stretches = ring.snapshot();
    writing =
        CompletableFuture.runAsync(
            () -> {
              try {
                Path file = files.write(stretches, why, failure);
                control.log(
                    "Flashback: " + why.getFirst() + "; captured to " + Workspace.forDisplay(file));
                users.forEach(user -> user.complete(file));
              } catch (RuntimeException | OutOfMemoryError notWritten) {
                lostCapture =
                    "a Flashback capture is lost: "
                        + RepriseException.from(notWritten).getMessage();
                control.log("WARNING: " + lostCapture);
                users.forEach(user -> user.completeExceptionally(notWritten));
              }
            },
            writer);
    // Wake an idle graph, or requests that came meanwhile would wait until its next step.
    var _ =
        writing.thenRun(
            () -> {
              if (!waitingUsers.isEmpty()) {
                run.ask(HostRequest.Command.REPORT_IDLE);
              }
            });
  }
}

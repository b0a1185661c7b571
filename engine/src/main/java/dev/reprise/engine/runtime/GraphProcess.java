package dev.reprise.engine.runtime;

import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.Stall;
import dev.reprise.engine.base.debug.Breakpoint;
import dev.reprise.engine.recording.trace.MissedFire;
import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.engine.recording.trace.TraceRecord;
import dev.reprise.engine.runtime.link.HostEvent;
import dev.reprise.engine.runtime.link.HostRequest;
import dev.reprise.engine.runtime.link.NodeMarker;
import dev.reprise.engine.runtime.link.RunPlan;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.engine.workspace.build.NodeCode;
import dev.reprise.engine.workspace.git.Revision;
import dev.reprise.engine.workspace.graph.Graph;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A graph running in a child JVM, as the stream of frames that a recording of it would hold. A run
 * that ends without {@link HostEvent.Finished} has a {@link #failure}.
 */
public final class GraphProcess implements FrameCursor {
  /** How much longer than the child's own watchdog to wait, for when the whole JVM is frozen. */
  private static final long FROZEN_GRACE_NS = TimeUnit.SECONDS.toNanos(5);

  private final RunPlan plan;
  private final Workspace workspace;
  private final RunControl control;
  private final ChildJvm child;
  private final Thread watchdog;
  private final NodeJvms jvms;
  private final NodeOutputFilter filter;
  private boolean kept;
  private boolean closed;
  private final List<RunListener> listeners = new ArrayList<>();
  private final List<MissedFire> missedFires = new ArrayList<>();
  private @Nullable Revision revision;
  private boolean revisionAsked;
  private volatile boolean frozen;
  private List<Channel> channels = List.of();
  private HostEvent.@Nullable Started started;
  private @Nullable HostEvent ending;

  private GraphProcess(NodeJvms jvms, RunPlan plan, Workspace workspace, RunControl control) {
    this.plan = plan;
    this.workspace = workspace;
    this.control = control;
    this.jvms = jvms;
    filter = new NodeOutputFilter(plan.graph().nodes());
    if (control.breakpoint() instanceof Breakpoint.InStep at) {
      child = ChildJvm.startForDebugger(workspace, at.port());
    } else {
      child =
          plan.clock() instanceof RunPlan.WallClock
              ? ChildJvm.start(workspace, true)
              : jvms.take(workspace);
    }
    watchdog = Thread.ofPlatform().daemon().name("node watchdog").unstarted(this::killIfFrozen);
  }

  /** Returns once the nodes are constructed, or one has failed to be. */
  public static GraphProcess start(RunPlan plan, Workspace workspace, RunControl control) {
    return start(NodeJvms.fresh(), plan, workspace, control);
  }

  /** The same in one of these JVMs, which gets it back if it can serve another run. */
  public static GraphProcess start(
      NodeJvms jvms, RunPlan plan, Workspace workspace, RunControl control) {
    GraphProcess run = new GraphProcess(jvms, plan, workspace, control);
    try {
      control.checkNotCancelled();
      run.handshake();
      return run;
    } catch (RuntimeException failure) {
      run.close();
      throw failure;
    }
  }

  /** Empty if a node failed before the first step. */
  public Optional<HostEvent.Started> started() {
    return Optional.ofNullable(started);
  }

  /** The code of each node type, with all that the nodes have loaded so far. */
  public Map<String, NodeCode> code() {
    return child.loadedFiles().code(plan.builds(), workspace, finished().isPresent());
  }

  /** Those that the run carries although no node reads or writes them. */
  List<String> undeclaredTopics() {
    Graph graph = plan.graph();
    return plan.keptTopics().stream()
        .filter(
            topic ->
                !graph.outsideTopics().contains(topic) && !graph.producers().containsKey(topic))
        .toList();
  }

  public RunPlan plan() {
    return plan;
  }

  public Workspace workspace() {
    return workspace;
  }

  /** The workspace's commit, as it was when this was first asked. */
  public @Nullable Revision revision() {
    if (!revisionAsked) {
      revisionAsked = true;
      revision = Revision.of(workspace).orElse(null);
    }
    return revision;
  }

  /** Whether it follows the wall clock. */
  public boolean isLive() {
    return plan.clock() instanceof RunPlan.WallClock;
  }

  /** Adds a listener, which is closed with the run. Call it before the first frame is read. */
  void listen(RunListener listener) {
    listeners.add(listener);
  }

  /** Sends a request to the child, from any thread. */
  public void ask(HostRequest request) {
    try {
      child.send(request);
    } catch (IOException alreadyEnded) {
      // The reading thread finds out how.
    }
  }

  /** An outside frame for a live run, from any thread. */
  void offer(Frame input) {
    ask(new HostRequest.Input(input));
  }

  public List<Channel> channels() {
    return channels;
  }

  public Optional<HostEvent.Finished> finished() {
    return ending instanceof HostEvent.Finished finished ? Optional.of(finished) : Optional.empty();
  }

  /** Each node's first missed fire so far, earliest first. Only a replay has any. */
  public List<MissedFire> missedFires() {
    return List.copyOf(missedFires);
  }

  public Optional<NodeFailure> failure() {
    return ending instanceof HostEvent.Failed failed
        ? Optional.of(failed.failure())
        : Optional.empty();
  }

  @Override
  public @Nullable Frame next() {
    while (ending == null) {
      HostEvent received = receive();
      if (!listeners.isEmpty()) {
        notifyListeners(received);
      }
      if (received instanceof HostEvent.Published(Frame frame)) {
        return frame;
      }
    }
    return null;
  }

  @Override
  public void close() {
    if (closed) {
      return;
    }
    closed = true;
    control.onRequest(() -> {});
    watchdog.interrupt();
    boolean reusable = kept && finished().isPresent() && !control.isCancelled();
    if (!reusable) {
      child.kill();
    }
    try {
      listeners.reversed().forEach(RunListener::close);
    } finally {
      if (reusable) {
        jvms.giveBack(workspace, child);
      } else {
        child.close();
      }
    }
  }

  private void handshake() {
    // A debugger suspends the whole JVM, which looks frozen from here. The child still keeps watch.
    if (control.breakpoint() == null && !HostOptions.hasUsersDebugAgent()) {
      watchdog.start();
    }
    try {
      child.begin(plan, jvms.reuses() && control.breakpoint() == null, filter, control);
    } catch (IOException diedEarly) {
      ending = died();
      return;
    }
    control.onRequest(this::stopOrCancel);
    if (receive() instanceof HostEvent.Started event) {
      started = event;
      channels = event.channelList();
    }
  }

  private HostEvent receive() {
    HostEvent received;
    try {
      received = child.receive(channels);
    } catch (IOException gone) {
      received = died();
    }
    if (received instanceof HostEvent.Published) {
      return received;
    }
    received = filter.event(received);
    switch (received) {
      case HostEvent.Missed missed -> missedFires.add(missed.fire());
      case HostEvent.Refused refused ->
          throw new RepriseException(refused.exitCode(), refused.message());
      case HostEvent.Finished _, HostEvent.Failed _ -> {
        ending = received;
        kept = kept && child.awaitPrinted();
        if (!kept) {
          child.end();
        }
      }
      case HostEvent.Kept _ -> kept = true;
      case HostEvent.AtBreakpoint at -> control.reachedBreakpoint(at.debuggee());
      default -> {}
    }
    return received;
  }

  private HostEvent died() {
    control.checkNotCancelled();
    int status = child.awaitEnd();
    NodeMarker.Position position = child.marker().position();
    String reason =
        frozen
            ? NodeMarker.hangReason(plan.nodeTimeoutNs())
            : "its process ended with status " + status + " before the run had finished";
    return new HostEvent.Failed(
        new NodeFailure(position.nodeId(plan.graph()), position.step(), reason, ""));
  }

  private void notifyListeners(HostEvent received) {
    boolean isBetweenSteps =
        !(received instanceof HostEvent.Failed)
            && (!(received instanceof HostEvent.Published(Frame frame))
                || (Reserved.isTrace(frame.channel()) && TraceRecord.isBoundary(frame.data())));
    for (RunListener listener : listeners) {
      if (isBetweenSteps) {
        listener.betweenSteps();
      }
      switch (received) {
        case HostEvent.Published(Frame frame) -> listener.frame(frame);
        case HostEvent.Saved saved -> listener.checkpoint(saved.checkpoint());
        case HostEvent.CaptureAsked asked -> listener.captureAsked(asked.reason());
        case HostEvent.Failed failed -> listener.ended(failed.failure());
        case HostEvent.Finished _ -> listener.ended(null);
        case HostEvent.Started _,
            HostEvent.Kept _,
            HostEvent.Idle _,
            HostEvent.AtBreakpoint _,
            HostEvent.Missed _,
            HostEvent.Refused _ -> {}
      }
    }
  }

  private void stopOrCancel() {
    if (control.isCancelled()) {
      child.kill();
    } else if (control.isStopped()) {
      ask(HostRequest.Command.STOP);
    }
  }

  private void killIfFrozen() {
    try {
      child
          .marker()
          .awaitHang(
              plan.nodeTimeoutNs()
                  + Math.min(FROZEN_GRACE_NS, Long.MAX_VALUE - plan.nodeTimeoutNs()),
              this::reportStall);
      frozen = true;
      child.kill();
    } catch (InterruptedException runEnded) {
      // Nothing hung.
    }
  }

  private void reportStall(NodeMarker.Position at, long seconds) {
    control.stalled(
        seconds == 0
            ? Optional.empty()
            : Optional.of(
                new Stall(at.nodeId(plan.graph()), at.step(), seconds, plan.nodeTimeoutNs())));
  }
}

package dev.reprise.engine.runtime.host;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.base.process.TetheredProcess;
import dev.reprise.engine.runtime.javanode.ExitTrap;
import dev.reprise.engine.runtime.javanode.NodeStacks;
import dev.reprise.engine.runtime.javanode.NodeStreams;
import dev.reprise.engine.runtime.link.HostEvent;
import dev.reprise.engine.runtime.link.HostRequest;
import dev.reprise.engine.runtime.link.Interrupts;
import dev.reprise.engine.runtime.link.Link;
import dev.reprise.engine.runtime.link.NodeMarker;
import dev.reprise.engine.runtime.link.NodeOutput;
import dev.reprise.engine.runtime.link.RunPlan;
import dev.reprise.engine.runtime.link.SharedRing;
import dev.reprise.engine.runtime.processnode.ProcessNode;
import dev.reprise.mcap.container.Channel;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The child's main class. Its arguments are the parent's socket, the marker file and the ring's.
 */
public final class NodeHost {
  private final Link<HostEvent, HostRequest> link;
  private final SharedRing parent;
  private final RunPlan plan;
  private final NodeMarker marker;
  private final HostedRun run;
  private final Wakeups wakeups = new Wakeups();
  private final Thread mainThread = Thread.currentThread();

  private NodeHost(
      Link<HostEvent, HostRequest> link, SharedRing parent, RunPlan plan, Path markerFile)
      throws IOException {
    this.parent = parent;
    this.link = link;
    this.plan = plan;
    marker = new NodeMarker(markerFile);
    run =
        new HostedRun(
            plan,
            parent,
            new ProcessNode.Host(
                requireNonNull(markerFile.getParent()),
                marker,
                plan.seed(),
                plan.nodeTimeoutNs(),
                this::end),
            wakeups);
  }

  public static void main(String[] arguments) throws IOException {
    // A service manager signals both processes, and the parent decides what that means.
    Interrupts.handle(() -> {});
    // The parent is still making the plan, so this is the time to load what reading a recording
    // needs.
    Optional<?> _ = Json.parseObject(new byte[] {'{', '}'});
    SocketChannel socket = SocketChannel.open(UnixDomainSocketAddress.of(arguments[0]));
    var link = new Link<>(socket, HostEvent.CODEC, HostRequest.CODEC);
    if (!(link.receive(List.of()) instanceof HostRequest.Start(RunPlan plan))) {
      throw new IOException("the parent sent no plan");
    }
    NodeHost host =
        new NodeHost(
            link, new SharedRing(Path.of(arguments[2]), socket), plan, Path.of(arguments[1]));
    host.watch();
    try {
      host.end(host.run.run());
    } catch (Throwable thrown) {
      RepriseException failure = RepriseException.from(thrown);
      host.end(new HostEvent.Refused(failure.exitCode(), failure.getMessage()));
    }
  }

  private void watch() {
    NodeOutput.capture(NodeStreams::callingNode);
    Thread.ofPlatform().daemon().name("parent").start(this::readRequests);
    Thread.ofPlatform().daemon().name("watchdog").start(this::reportHang);
    ExitTrap.listen((call, stack) -> fail(stack, "called " + call));
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, thrown) -> {
          NodeMarker.Position position = marker.position();
          NodeFailure failure =
              NodeStacks.failure(blame(thrown.getStackTrace(), position), position.step(), thrown);
          String reason = failure.reason() + " (on its thread '" + thread.getName() + "')";
          end(new NodeFailure(failure.nodeId(), failure.step(), reason, failure.stackTrace()));
        });
  }

  /** If the parent dies, so does this process. */
  private void readRequests() {
    try {
      List<Channel> inputs = plan.liveInputs();
      while (true) {
        switch (link.receive(inputs)) {
          case HostRequest.Input input -> wakeups.offer(input.frame());
          case HostRequest.Command command -> wakeups.ask(command);
          case HostRequest.Start _ -> throw new IOException("the parent sent a second plan");
        }
      }
    } catch (IOException | InterruptedException parentGone) {
      TetheredProcess.startedBy(ProcessHandle.current()).forEach(ProcessHandle::destroyForcibly);
      Runtime.getRuntime().halt(1);
    }
  }

  private void reportHang() {
    try {
      NodeMarker.Position position = marker.awaitHang(plan.nodeTimeoutNs());
      String id = position.nodeId(plan.graph());
      String reason = NodeMarker.hangReason(plan.nodeTimeoutNs());
      run.child(id)
          .ifPresentOrElse(
              child -> end(new NodeFailure(id, position.step(), reason, child.hungAt())),
              () -> fail(mainThread.getStackTrace(), reason));
    } catch (InterruptedException byANode) {
      // The parent keeps its own watch, a little longer than this one.
    }
  }

  private void fail(StackTraceElement[] stack, String reason) {
    NodeMarker.Position position = marker.position();
    end(new NodeFailure(blame(stack, position), position.step(), reason, NodeStacks.frames(stack)));
  }

  private String blame(StackTraceElement[] stack, NodeMarker.Position position) {
    return NodeStacks.nodeIn(stack).orElse(position.nodeId(plan.graph()));
  }

  private void end(NodeFailure failure) {
    end(new HostEvent.Failed(failure));
  }

  /**
   * Sends the last event, kills what the nodes left running, and halts. Only the first call counts.
   */
  private synchronized void end(HostEvent last) {
    TetheredProcess.startedBy(ProcessHandle.current()).forEach(ProcessHandle::destroyForcibly);
    NodeOutput.finish();
    try {
      parent.send(last);
    } catch (IOException parentGone) {
      // Nobody is left to tell.
    }
    Runtime.getRuntime().halt(0);
  }
}

package dev.reprise.engine.runtime.host;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.process.TetheredProcess;
import dev.reprise.engine.runtime.javanode.ExitTrap;
import dev.reprise.engine.runtime.javanode.NodeStacks;
import dev.reprise.engine.runtime.javanode.NodeStreams;
import dev.reprise.engine.runtime.link.HostEvent;
import dev.reprise.engine.runtime.link.HostFolder;
import dev.reprise.engine.runtime.link.HostRequest;
import dev.reprise.engine.runtime.link.Interrupts;
import dev.reprise.engine.runtime.link.Link;
import dev.reprise.engine.runtime.link.MappedPipe;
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

/** The child's main class, and one run in it. Its argument is the {@link HostFolder}. */
public final class NodeHost {
  private final SharedRing parent;
  private final RunPlan plan;
  private final boolean keep;
  private final NodeMarker marker;
  private final HostedRun run;
  private final Debuggers debuggers;
  private final Thread mainThread = Thread.ofPlatform().name("main").unstarted(this::runToEnd);
  private final Wakeups wakeups = new Wakeups(mainThread);
  private final Thread watchdog =
      Thread.ofPlatform().daemon().name("watchdog").unstarted(this::reportHang);

  private NodeHost(HostRequest.Start start, SharedRing parent, NodeMarker marker, Path runFolder) {
    this.parent = parent;
    this.marker = marker;
    plan = start.plan();
    keep = start.keep();
    debuggers = new Debuggers(start.breakpoint(), runFolder);
    run =
        new HostedRun(
            plan,
            parent,
            new ProcessNode.Host(runFolder, marker, plan.seed(), plan.nodeTimeoutNs(), this::end),
            wakeups,
            debuggers);
  }

  /** If the parent dies, so does this process. */
  public static void main(String[] arguments) {
    Thread.currentThread().setName("parent");
    // A service manager signals both processes, and the parent decides what that means.
    Interrupts.handle(() -> {});

    try {
      serve(new HostFolder(Path.of(arguments[0])));
    } catch (IOException | InterruptedException parentGone) {
      killDescendants();
      Runtime.getRuntime().halt(1);
    }
  }

  private static void serve(HostFolder folder) throws IOException, InterruptedException {
    SocketChannel socket = SocketChannel.open(UnixDomainSocketAddress.of(folder.socket()));
    var link = new Link<>(socket, HostEvent.CODEC, HostRequest.CODEC);
    SharedRing ring = new SharedRing(folder.ring(), socket);
    NodeMarker marker = new NodeMarker(folder.marker());
    MappedPipe output = new MappedPipe(folder.output());
    NodeHost current = null;
    List<Channel> inputs = List.of();
    while (true) {
      switch (link.receive(inputs)) {
        case HostRequest.Start start -> {
          NodeOutput.capture(output, NodeStreams::callingNode);
          inputs = start.plan().liveInputs();
          current = new NodeHost(start, ring, marker, folder.run());
          current.start();
        }
        case HostRequest.Input input -> requireNonNull(current).wakeups.offer(input.frame());
        case HostRequest.Command command -> requireNonNull(current).wakeups.ask(command);
      }
    }
  }

  private void runToEnd() {
    try {
      end(run.run());
    } catch (Throwable thrown) {
      RepriseException failure = RepriseException.from(thrown);
      end(new HostEvent.Refused(failure.exitCode(), failure.getMessage()));
    }
  }

  private void start() {
    marker.reset();
    ExitTrap.listen((call, stack) -> fail(stack, "called " + call));
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, thrown) -> {
          NodeMarker.Position position = marker.position();
          NodeFailure failure =
              NodeStacks.failure(blame(thrown.getStackTrace(), position), position.step(), thrown);
          String reason = failure.reason() + " (on its thread '" + thread.getName() + "')";
          end(new NodeFailure(failure.nodeId(), failure.step(), reason, failure.stackTrace()));
        });
    watchdog.start();
    mainThread.start();
  }

  private void reportHang() {
    try {
      NodeMarker.Position position = awaitHang();
      String id = position.nodeId(plan.graph());
      String reason = NodeMarker.hangReason(plan.nodeTimeoutNs());
      run.child(id)
          .ifPresentOrElse(
              child -> end(new NodeFailure(id, position.step(), reason, child.hungAt())),
              () -> fail(mainThread.getStackTrace(), reason));
    } catch (InterruptedException runEnded) {
      // If a node did that, the parent still keeps its own watch, a little longer than this one.
    }
  }

  private NodeMarker.Position awaitHang() throws InterruptedException {
    NodeMarker.Position position;
    do {
      position = marker.awaitHang(plan.nodeTimeoutNs(), (_, _) -> restartIfDebugged());
    } while (restartIfDebugged());
    return position;
  }

  private boolean restartIfDebugged() {
    boolean debugged = debuggers.holdRun();
    if (debugged) {
      marker.restartTimeout();
    }
    return debugged;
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
   * Kills what the nodes left running, sends the last event, and halts unless the JVM is kept. Only
   * the first call counts.
   */
  private synchronized void end(HostEvent last) {
    killDescendants();
    boolean kept =
        NodeOutput.finish() && keep && last instanceof HostEvent.Finished && run.unload();
    try {
      if (kept) {
        watchdog.interrupt();
        parent.send(new HostEvent.Kept());
      }
      parent.send(last);
    } catch (IOException parentGone) {
      // Nobody is left to tell.
    }
    if (!kept) {
      Runtime.getRuntime().halt(0);
    }
  }

  private static void killDescendants() {
    TetheredProcess.startedBy(ProcessHandle.current()).forEach(ProcessHandle::destroyForcibly);
  }
}

package dev.reprise.engine.runtime.host;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.recording.trace.Checkpoint;
import dev.reprise.engine.recording.trace.RunEnd;
import dev.reprise.engine.recording.trace.RunManifest;
import dev.reprise.engine.runtime.javanode.CoverageProbes;
import dev.reprise.engine.runtime.javanode.JavaNode;
import dev.reprise.engine.runtime.link.HostEvent;
import dev.reprise.engine.runtime.link.RunPlan;
import dev.reprise.engine.runtime.link.SharedRing;
import dev.reprise.engine.runtime.processnode.ProcessNode;
import dev.reprise.engine.runtime.scheduler.HostedNode;
import dev.reprise.engine.runtime.scheduler.Scheduler;
import dev.reprise.engine.runtime.scheduler.Step;
import dev.reprise.engine.runtime.scheduler.TraceLog;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.engine.workspace.build.LoadedFiles;
import dev.reprise.engine.workspace.build.NodeBuild;
import dev.reprise.engine.workspace.graph.Declaration;
import dev.reprise.engine.workspace.graph.Graph;
import dev.reprise.engine.workspace.graph.Wiring;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.open.Recordings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One run of a graph, from constructing its nodes to closing them. */
final class HostedRun {
  private static final int FRAME_OVERHEAD_BYTES = 32;

  private final RunPlan plan;
  private final SharedRing parent;
  private final ProcessNode.Host processes;
  private final Map<String, ProcessNode> children = new ConcurrentHashMap<>();
  private final Wakeups wakeups;
  private final Debuggers debuggers;
  private final Map<String, HostedNode> nodes = new LinkedHashMap<>();
  private @Nullable Checkpoints checkpoints;
  private long sentBytes;

  HostedRun(
      RunPlan plan,
      SharedRing parent,
      ProcessNode.Host processes,
      Wakeups wakeups,
      Debuggers debuggers) {
    this.plan = plan;
    this.parent = parent;
    this.processes = processes;
    this.wakeups = wakeups;
    this.debuggers = debuggers;
  }

  /** The node, if it is a child process. Any thread may ask. */
  Optional<ProcessNode> child(String nodeId) {
    return Optional.ofNullable(children.get(nodeId));
  }

  /** Returns the last event, which the caller sends. */
  HostEvent run() {
    RunManifest recorded =
        plan.clock() instanceof RunPlan.RecordedClock clock ? clock.manifest() : null;
    Map<String, Declaration> declarations = new LinkedHashMap<>();
    Map<String, String> sourceHashes = new LinkedHashMap<>();
    for (Graph.Node spec : plan.graph().nodes()) {
      if (recorded != null && plan.copiedNodes().contains(spec.id())) {
        declarations.put(spec.id(), recorded.wiring().declaration(spec.id()));
        continue;
      }
      NodeBuild build = requireNonNull(plan.builds().get(spec.type()));
      HostedNode node =
          switch (build) {
            case NodeBuild.Classes classes ->
                new JavaNode(spec, declarations.size(), classes, plan.seed(), processes.marker());
            case NodeBuild.Program program -> {
              ProcessNode child = new ProcessNode(spec, declarations.size(), program, processes);
              children.put(spec.id(), child);
              yield child;
            }
          };
      NodeFailure failure = node.construct();
      if (failure != null) {
        return new HostEvent.Failed(failure);
      }
      nodes.put(spec.id(), node);
      declarations.put(spec.id(), node.declaration());
      sourceHashes.put(spec.type(), build.sourceHash());
    }
    Wiring wiring = Wiring.of(plan.graph(), declarations);
    try (Recording source = openSource()) {
      return run(
          wiring,
          sourceHashes,
          source,
          recorded == null ? null : Checkpoint.read(requireNonNull(source)).orElse(null));
    }
  }

  /**
   * Call it when the run has finished. Returns whether nothing of its nodes stays in this JVM. Node
   * processes have ended by then.
   */
  boolean unload() {
    return nodes.values().stream()
        .allMatch(node -> !(node instanceof JavaNode java) || java.unload());
  }

  private HostEvent run(
      Wiring wiring,
      Map<String, String> sourceHashes,
      @Nullable Recording source,
      @Nullable Checkpoint start) {
    RunChannels channels =
        new RunChannels(wiring, nodes, source, plan.liveInputs(), plan.keptTopics());
    try (StepSource steps = steps(wiring, channels, source, start)) {
      Scheduler scheduler =
          new Scheduler(
              wiring,
              debuggers.bodies(nodes, waiting -> send(new HostEvent.AtBreakpoint(waiting))),
              steps.originNs(),
              new TraceLog(channels.channels(), this::send));
      Checkpoints taken = new Checkpoints(plan.checkpoints(), scheduler, nodes, wakeups);
      checkpoints = taken;
      NodeFailure failure = start == null ? null : taken.restore(start, channels);
      if (failure != null) {
        return new HostEvent.Failed(failure);
      }
      RunManifest manifest =
          new RunManifest(
              RunManifest.FORMAT_VERSION,
              wiring,
              sourceHashes,
              plan.seed(),
              steps.originNs(),
              plan.copiedNodes(),
              new LoadedFiles(processes.folder())
                  .code(plan.builds(), new Workspace(Path.of("").toAbsolutePath()), false));
      send(
          new HostEvent.Started(
              manifest,
              channels.specs(),
              start == null
                  ? null
                  : new HostEvent.Resumed(taken.take(), taken.notRestoredFrom(start))));
      if (!(plan.clock() instanceof RunPlan.RecordedClock
          || plan.clock() instanceof RunPlan.Validation)) {
        nodes.forEach((id, node) -> node.startSignalSource(() -> wakeups.signal(id)));
      }
      return step(scheduler, steps);
    }
  }

  private HostEvent step(Scheduler scheduler, StepSource steps) {
    long count = 0;
    while (!wakeups.isStopped()) {
      checkpointIfDue();
      Step step = steps.next(scheduler);
      if (step == null) {
        break;
      }
      NodeFailure failure = scheduler.run(step);
      if (failure != null) {
        return new HostEvent.Failed(failure);
      }
      count++;
      String captureReason = scheduler.takeCaptureReason();
      if (!captureReason.isEmpty() && plan.checkpoints().everyNs() > 0) {
        send(new HostEvent.CaptureAsked(captureReason));
      }
    }
    RunEnd end =
        !wakeups.isStopped() && steps.endNs() > scheduler.clockNs()
            ? new RunEnd(steps.endNs())
            : null;
    for (HostedNode node : nodes.values()) {
      NodeFailure failure = node.close();
      if (failure != null) {
        return new HostEvent.Failed(failure);
      }
    }
    CoverageProbes.save();
    return new HostEvent.Finished(count, scheduler.drops(), scheduler.starvedNodes(), end);
  }

  private void checkpointIfDue() {
    Checkpoint checkpoint = requireNonNull(checkpoints).takeIfDue(sentBytes);
    if (checkpoint != null) {
      send(new HostEvent.Saved(checkpoint));
    }
  }

  private void reportIdle() {
    checkpointIfDue();
    send(HostEvent.Idle.BETWEEN_STEPS);
  }

  private @Nullable Recording openSource() {
    return switch (plan.clock()) {
      case RunPlan.InputClock input -> Recordings.open(Path.of(input.recording()));
      case RunPlan.RecordedClock recorded -> Recordings.open(Path.of(recorded.recording()));
      default -> null;
    };
  }

  private StepSource steps(
      Wiring wiring, RunChannels channels, @Nullable Recording source, @Nullable Checkpoint start) {
    return switch (plan.clock()) {
      case RunPlan.Validation _ -> new PacedSteps(true, 0, wakeups, channels, () -> {});
      case RunPlan.VirtualClock _ ->
          new PacedSteps(true, plan.durationNs(), wakeups, channels, () -> {});
      case RunPlan.WallClock _ ->
          new PacedSteps(false, plan.durationNs(), wakeups, channels, this::reportIdle);
      case RunPlan.InputClock _ ->
          new InputSteps(requireNonNull(source), channels, plan.durationNs(), wakeups);
      case RunPlan.RecordedClock clock ->
          replayed(requireNonNull(source), clock, wiring, channels, start);
    };
  }

  private StepSource replayed(
      Recording source,
      RunPlan.RecordedClock clock,
      Wiring wiring,
      RunChannels channels,
      @Nullable Checkpoint start) {
    RunManifest recorded = clock.manifest();
    MissedFires missed =
        !clock.retimed() && MissedFires.arePossible(recorded.wiring(), wiring)
            ? new MissedFires(
                recorded, source.info().channels(), start, fire -> send(new HostEvent.Missed(fire)))
            : null;
    RecordedSteps steps = new RecordedSteps(source, clock, plan, wiring, channels, start, missed);
    return clock.retimed() ? new RetimedSteps(source, steps) : steps;
  }

  private void send(Frame frame) {
    sentBytes += FRAME_OVERHEAD_BYTES + frame.data().byteSize();
    send(new HostEvent.Published(frame));
  }

  private void send(HostEvent event) {
    try {
      parent.send(event);
    } catch (IOException parentGone) {
      throw new UncheckedIOException(parentGone);
    }
  }
}

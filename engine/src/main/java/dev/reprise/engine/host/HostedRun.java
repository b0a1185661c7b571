package dev.reprise.engine.host;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.build.NodeBuild;
import dev.reprise.engine.graph.Declaration;
import dev.reprise.engine.graph.Graph;
import dev.reprise.engine.graph.Wiring;
import dev.reprise.engine.javanode.JavaNode;
import dev.reprise.engine.link.HostEvent;
import dev.reprise.engine.link.Link;
import dev.reprise.engine.link.NodeMarker;
import dev.reprise.engine.link.RunPlan;
import dev.reprise.engine.outcome.NodeFailure;
import dev.reprise.engine.scheduler.Scheduler;
import dev.reprise.engine.scheduler.Step;
import dev.reprise.engine.scheduler.TraceLog;
import dev.reprise.engine.trace.RunManifest;
import dev.reprise.mcap.open.Recordings;
import dev.reprise.mcap.recording.Frame;
import dev.reprise.mcap.recording.Recording;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One run of a graph, from constructing its nodes to closing them. */
final class HostedRun {
  private final RunPlan plan;
  private final Link link;
  private final NodeMarker marker;
  private final Wakeups wakeups;
  private final Map<String, JavaNode> nodes = new LinkedHashMap<>();

  HostedRun(RunPlan plan, Link link, NodeMarker marker, Wakeups wakeups) {
    this.plan = plan;
    this.link = link;
    this.marker = marker;
    this.wakeups = wakeups;
  }

  /** Returns the last event, which the caller sends. */
  HostEvent run() throws IOException {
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
      JavaNode node = new JavaNode(spec, declarations.size(), build, plan.seed(), marker);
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
      RunChannels channels = new RunChannels(wiring, nodes, source);
      try (StepSource steps = steps(wiring, channels, source)) {
        RunManifest manifest =
            new RunManifest(
                RunManifest.FORMAT_VERSION,
                wiring,
                sourceHashes,
                plan.seed(),
                steps.originNs(),
                plan.copiedNodes());
        link.send(new HostEvent.Started(manifest, channels.specs()));
        if (recorded == null && !(plan.clock() instanceof RunPlan.Validation)) {
          nodes.forEach((id, node) -> node.startSignalSource(() -> wakeups.signal(id)));
        }
        return step(
            new Scheduler(
                wiring, nodes, steps.originNs(), new TraceLog(channels.channels(), this::send)),
            steps);
      }
    }
  }

  private HostEvent step(Scheduler scheduler, StepSource steps) {
    long count = 0;
    while (!wakeups.isStopped()) {
      Step step = steps.next(scheduler);
      if (step == null) {
        break;
      }
      NodeFailure failure = scheduler.run(step);
      if (failure != null) {
        return new HostEvent.Failed(failure);
      }
      count++;
    }
    for (JavaNode node : nodes.values()) {
      NodeFailure failure = node.close();
      if (failure != null) {
        return new HostEvent.Failed(failure);
      }
    }
    return new HostEvent.Finished(count, scheduler.drops(), scheduler.starvedNodes());
  }

  private @Nullable Recording openSource() {
    return switch (plan.clock()) {
      case RunPlan.InputClock input -> Recordings.open(Path.of(input.recording()));
      case RunPlan.RecordedClock recorded -> Recordings.open(Path.of(recorded.recording()));
      default -> null;
    };
  }

  private StepSource steps(Wiring wiring, RunChannels channels, @Nullable Recording source) {
    return switch (plan.clock()) {
      case RunPlan.Validation _ -> new PacedSteps(true, 0, wakeups, () -> {});
      case RunPlan.VirtualClock _ -> new PacedSteps(true, plan.durationNs(), wakeups, () -> {});
      case RunPlan.WallClock _ -> new PacedSteps(false, plan.durationNs(), wakeups, this::flush);
      case RunPlan.InputClock _ ->
          new InputSteps(requireNonNull(source), channels, plan.durationNs(), wakeups);
      case RunPlan.RecordedClock clock ->
          new RecordedSteps(requireNonNull(source), clock.manifest(), plan, wiring, channels);
    };
  }

  private void send(Frame frame) {
    try {
      link.send(frame);
    } catch (IOException parentGone) {
      throw new UncheckedIOException(parentGone);
    }
  }

  private void flush() {
    try {
      link.flush();
    } catch (IOException parentGone) {
      throw new UncheckedIOException(parentGone);
    }
  }
}

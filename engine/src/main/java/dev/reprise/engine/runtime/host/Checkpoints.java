package dev.reprise.engine.runtime.host;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.recording.trace.Checkpoint;
import dev.reprise.engine.runtime.link.RunPlan;
import dev.reprise.engine.runtime.scheduler.HostedNode;
import dev.reprise.engine.runtime.scheduler.Scheduler;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Takes a run's checkpoints between its steps: as often as the plan says, and when the parent asks.
 */
final class Checkpoints {
  private final RunPlan.Cadence cadence;
  private final Scheduler scheduler;
  private final Map<String, HostedNode> nodes;
  private final Wakeups wakeups;
  private long dueNs = Long.MIN_VALUE;
  private long bytesSince;

  Checkpoints(
      RunPlan.Cadence cadence,
      Scheduler scheduler,
      Map<String, HostedNode> nodes,
      Wakeups wakeups) {
    this.cadence = cadence;
    this.scheduler = scheduler;
    this.nodes = nodes;
    this.wakeups = wakeups;
  }

  /** Null if none is due. */
  @Nullable Checkpoint takeIfDue(long sentBytes) {
    boolean isDue =
        cadence.everyNs() > 0
            && (scheduler.clockNs() >= dueNs || sentBytes - bytesSince >= cadence.everyBytes());
    if (!wakeups.takeCheckpointRequest()
        && !isDue
        && scheduler.nextStep() != cadence.beforeStep()) {
      return null;
    }
    dueNs = scheduler.clockNs() + Math.min(cadence.everyNs(), Long.MAX_VALUE - scheduler.clockNs());
    bytesSince = sentBytes;
    return take();
  }

  Checkpoint take() {
    return scheduler.save(id -> requireNonNull(nodes.get(id)).save());
  }

  /** The nodes that start afresh, because they saved no state or cannot restore one. */
  List<String> notRestoredFrom(Checkpoint checkpoint) {
    return nodes.keySet().stream()
        .filter(id -> !checkpoint.hasStateOf(id) || !requireNonNull(nodes.get(id)).canRestore())
        .toList();
  }

  @Nullable NodeFailure restore(Checkpoint checkpoint, RunChannels channels) {
    scheduler.restore(checkpoint, channels::standingFor);
    for (Map.Entry<String, HostedNode> node : nodes.entrySet()) {
      Checkpoint.Node saved = checkpoint.nodes().get(node.getKey());
      NodeFailure failure = saved == null ? null : node.getValue().restore(saved.body());
      if (failure != null) {
        return failure;
      }
    }
    return null;
  }
}

package dev.reprise.engine.runtime.host;

import dev.reprise.engine.recording.trace.Checkpoint;
import dev.reprise.engine.recording.trace.MissedFire;
import dev.reprise.engine.recording.trace.RunManifest;
import dev.reprise.engine.runtime.scheduler.NodeBody;
import dev.reprise.engine.runtime.scheduler.Scheduler;
import dev.reprise.engine.runtime.scheduler.Step;
import dev.reprise.engine.runtime.scheduler.TraceLog;
import dev.reprise.engine.workspace.graph.Declaration;
import dev.reprise.engine.workspace.graph.Wiring;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds the nodes that are now due where a recording has no step.
 *
 * <p>On the wall clock every step comes a little late, so being due before the next step proves
 * nothing. A fire is missed only if it is also due before the recorded graph next wanted a step. A
 * second scheduler tells when that was: it has the recorded triggers, and its nodes repeat the
 * recorded fires.
 */
final class MissedFires {
  private final Scheduler recorded;
  private final Set<String> outsideTopics;
  private final Consumer<MissedFire> sink;
  private final Set<String> reported = new HashSet<>();

  // These hold the step that is being read.
  private final Map<String, Queue<List<Frame>>> firesByNode = new HashMap<>();
  private final List<Frame> inputs = new ArrayList<>();
  private final List<String> signalled = new ArrayList<>();
  private List<Frame> lastFire = new ArrayList<>();

  /**
   * @param sink gets each node's first
   */
  MissedFires(
      RunManifest manifest,
      List<Channel> channels,
      @Nullable Checkpoint start,
      Consumer<MissedFire> sink) {
    this.sink = sink;
    outsideTopics = Set.copyOf(manifest.graph().outsideTopics());
    Map<String, NodeBody> bodies = new HashMap<>();
    for (String id : manifest.graph().nodeIds()) {
      Queue<List<Frame>> fires = new ArrayDeque<>();
      firesByNode.put(id, fires);
      bodies.put(
          id,
          (_, _, _, _) ->
              new NodeBody.Result(fires.isEmpty() ? List.of() : fires.remove(), 0, null));
    }
    recorded =
        new Scheduler(
            manifest.wiring(), bodies, manifest.originNs(), new TraceLog(channels, _ -> {}));
    if (start != null) {
      recorded.restore(
          start, index -> channels.stream().filter(then -> then.index() == index).findFirst());
    }
  }

  /** False where every node is due only at the recorded graph's own deadlines, or on arrivals. */
  static boolean arePossible(Wiring then, Wiring now) {
    return now.graph().nodeIds().stream()
        .anyMatch(
            id -> {
              Declaration.Trigger trigger = now.declaration(id).trigger();
              Declaration before = then.declarations().get(id);
              return trigger.throttleNs() > 0
                  || (trigger.policy() == Declaration.Policy.PERIOD
                      && (before == null || !trigger.equals(before.trigger())));
            });
  }

  /** Call it before the recorded step at the limit is read. */
  void findBefore(long limitNs, long step, Scheduler today) {
    long wantedNs = Math.min(limitNs, recorded.nextDueNs());
    if (today.nextDueNs() < wantedNs) {
      for (MissedFire fire : today.firesBefore(wantedNs, step)) {
        if (reported.add(fire.nodeId())) {
          sink.accept(fire);
        }
      }
    }
  }

  void recordedFire(String nodeId) {
    lastFire = new ArrayList<>();
    Optional.ofNullable(firesByNode.get(nodeId)).ifPresent(fires -> fires.add(lastFire));
  }

  void recordedSignal(String nodeId) {
    signalled.add(nodeId);
  }

  /** Only its topic and time are kept. */
  void recordedFrame(Frame frame) {
    (outsideTopics.contains(frame.channel().topic()) ? inputs : lastFire)
        .add(
            new Frame(
                frame.channel(), 0, frame.logTimeNs(), frame.logTimeNs(), MemorySegment.NULL));
  }

  void endStep(long clockNs) {
    var _ = recorded.run(new Step(clockNs, inputs, signalled, Map.of()));
    inputs.clear();
    signalled.clear();
    firesByNode.values().forEach(Queue::clear);
  }
}

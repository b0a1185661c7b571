package dev.reprise.engine.check.debug;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.compare.verdict.FrameRef;
import dev.reprise.engine.compare.verdict.ScheduleDivergence;
import dev.reprise.engine.recording.index.FireLinks;
import dev.reprise.engine.recording.index.FrameIndex;
import dev.reprise.engine.recording.index.NodeFires;
import java.util.List;
import java.util.Optional;

/** Finds a fault's fire in the traces of a graph or a launch. */
final class TracedFires {
  private final FrameIndex baseline;
  private final FrameIndex replay;
  private final boolean isLaunch;

  TracedFires(FrameIndex baseline, FrameIndex replay, boolean isLaunch) {
    this.baseline = baseline;
    this.replay = replay;
    this.isLaunch = isLaunch;
  }

  /** Each node's first fire in the step. */
  static List<Fire> inStep(FrameIndex run, long step) {
    return run.nodes().keySet().stream().flatMap(id -> find(run, id, step, 0).stream()).toList();
  }

  Choice choose(Fault fault) {
    return switch (fault) {
      case Fault.Failure(NodeFailure failure) -> new Choice(failing(failure), "This fire fails.");
      case Fault.Data data -> diverging(data);
      case Fault.Schedule(ScheduleDivergence schedule) -> rescheduled(schedule);
    };
  }

  /**
   * A launch traces a fire as it begins. A graph does so as it ends, which one that hangs never
   * does.
   */
  private Fire failing(NodeFailure failure) {
    String id = failure.nodeId();
    if (isLaunch) {
      return nearest(id, failure.step());
    }
    int finished = count(replay, id, failure.step());
    NodeFires fires = replay.nodes().get(id);
    boolean isTraced = fires != null && finished > 0 && fires.discarded(fires.size() - 1);
    return Fire.inStep(id, failure.step(), isTraced ? finished - 1 : finished);
  }

  private Choice diverging(Fault.Data data) {
    FrameRef frame = data.frame();
    String topic = data.divergence().topic();
    FrameIndex run = data.isInReplay() ? replay : baseline;
    FireLinks.Fire writer = run.links().writer(topic, (int) frame.index());
    if (writer == null) {
      throw RepriseException.refused(
          "the trace does not say which fire wrote " + topic + ". Name one with --step N");
    }
    String id = writer.node();
    Fire wrote = Fire.of(id, requireNonNull(run.nodes().get(id)), writer.fireIndex());
    String why =
        data.isInReplay()
            ? "This fire writes frame %s of %s, the first that differs."
            : "In the baseline this fire wrote frame %s of %s, which is missing today.";
    return find(replay, id, wrote.step(), wrote.nthInStep())
        .map(fire -> new Choice(fire, why.formatted(frame.index(), topic)))
        .orElseGet(() -> inPlaceOf(id, wrote.step(), "no longer fires at"));
  }

  private Choice rescheduled(ScheduleDivergence schedule) {
    ScheduleDivergence.Fire was = schedule.at().baseline();
    ScheduleDivergence.Fire now = schedule.at().candidate();
    if (was != null
        && (now == null
            || (was.step() <= now.step()
                && count(replay, was.nodeId(), was.step())
                    < count(baseline, was.nodeId(), was.step())))) {
      return inPlaceOf(was.nodeId(), was.step(), "no longer fires at");
    }
    String id = requireNonNull(now).nodeId();
    if (schedule.betweenSteps()) {
      return inPlaceOf(id, now.step(), "is now due between two recorded steps, near");
    }
    return find(replay, id, now.step(), count(baseline, id, now.step()))
        .map(
            fire -> new Choice(fire, "The schedule differs: the baseline does not have this fire."))
        .orElseGet(
            () ->
                new Choice(
                    nearest(id, now.step()),
                    "The schedule differs: this fire comes at another time, or in another order."));
  }

  private Choice inPlaceOf(String id, long step, String change) {
    return new Choice(
        nearest(id, step),
        "'%s' %s step %s, so there is no such fire to stop in. This is its nearest one."
            .formatted(id, change, step));
  }

  /** The node's last fire up to the step, or else its first. */
  private Fire nearest(String id, long step) {
    NodeFires fires = replay.nodes().get(id);
    if (fires == null || fires.size() == 0) {
      throw RepriseException.refused(
          "'%s' never fires today, so there is no fire to stop in. Check its trigger and its inputs"
              .formatted(id));
    }
    return Fire.of(id, fires, Math.max(0, fires.firstFromStep(step + 1) - 1));
  }

  private static Optional<Fire> find(FrameIndex run, String id, long step, int nth) {
    NodeFires fires = run.nodes().get(id);
    return fires == null || nth >= count(run, id, step)
        ? Optional.empty()
        : Optional.of(Fire.of(id, fires, fires.firstFromStep(step) + nth));
  }

  private static int count(FrameIndex run, String id, long step) {
    NodeFires fires = run.nodes().get(id);
    return fires == null ? 0 : fires.firstFromStep(step + 1) - fires.firstFromStep(step);
  }
}

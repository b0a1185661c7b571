package dev.reprise.engine.check.debug;

import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.debug.Breakpoint;
import dev.reprise.engine.compare.verdict.ScheduleDivergence;
import dev.reprise.engine.recording.delivery.DeliveryLog;
import dev.reprise.engine.recording.delivery.Step;
import java.util.List;
import java.util.function.Predicate;

/** Finds callbacks in a delivery log. A step can have several, each begun by a take or a timer. */
final class LoggedFires {
  private final DeliveryLog baseline;

  LoggedFires(DeliveryLog baseline) {
    this.baseline = baseline;
  }

  /** Its first callback. */
  Fire inStep(long number) {
    return Fire.inStep(Step.threadName(step(number).thread()), number, 0);
  }

  Choice choose(Fault fault, DeliveryLog replay) {
    return switch (fault) {
      case Fault.Failure(NodeFailure failure) ->
          new Choice(
              last(replay, Math.max(0, failure.step())),
              "This is the last callback before the failure.");
      case Fault.Data data -> diverging(data, data.isInReplay() ? replay : baseline);
      case Fault.Schedule(ScheduleDivergence schedule) ->
          new Choice(
              last(replay, schedule.step()),
              "The process leaves the log's order at step %s. This is its last callback until then."
                  .formatted(schedule.step()));
    };
  }

  /** A step with no callback, as in a loop that sleeps, is entered where its thread wakes. */
  Breakpoint breakpointAt(Fire fire) {
    Step step = step(fire.step());
    List<Step.Item> callbacks = step.items().stream().filter(LoggedFires::isCallback).toList();
    if (!callbacks.isEmpty()) {
      return new Breakpoint.AtEvent(
          callbacks.get(Math.min(fire.nthInStep(), callbacks.size() - 1)).event());
    }
    if (step.number() > 0) {
      return new Breakpoint.AtEvent(step.event());
    }
    return step.items().stream()
        .filter(item -> !item.lane().entity().isChatter())
        .findFirst()
        .map(item -> new Breakpoint.AtEvent(item.event()))
        .orElseThrow(LoggedFires::atStartUp);
  }

  private Choice diverging(Fault.Data data, DeliveryLog run) {
    String topic = data.divergence().topic();
    long before = data.frame().index();
    for (Step step : run.steps()) {
      int callbacks = 0;
      for (Step.Item item : step.items()) {
        callbacks += isCallback(item) ? 1 : 0;
        if (item.lane().isOutput() && item.lane().topic().equals(topic) && before-- == 0) {
          return new Choice(
              fire(step, callbacks),
              (data.isInReplay()
                      ? "This callback sends frame %s of %s, the first that differs."
                      : "In the baseline this callback sent frame %s of %s, which is missing"
                          + " today.")
                  .formatted(data.frame().index(), topic));
        }
      }
    }
    throw new IllegalStateException("the log lacks frame " + data.frame().index() + " of " + topic);
  }

  /** The last callback, or wake-up with an output, up to that step. */
  private Fire last(DeliveryLog replay, long upTo) {
    Predicate<Step> works =
        step ->
            step(step.number()).items().stream()
                .anyMatch(item -> !item.lane().entity().isChatter());
    Step step =
        replay.steps().reversed().stream()
            .filter(each -> each.number() > 0 && each.number() <= upTo)
            .filter(works)
            .findFirst()
            .orElseThrow(LoggedFires::atStartUp);
    return fire(step, (int) step.items().stream().filter(LoggedFires::isCallback).count());
  }

  private Step step(long number) {
    return baseline.steps().stream()
        .filter(step -> step.number() == number)
        .findFirst()
        .orElseThrow(
            () ->
                number == 0
                    ? atStartUp()
                    : RepriseException.refused(
                        "the log has no step %s; its last is %s"
                            .formatted(number, baseline.lastStep())));
  }

  private static Fire fire(Step step, int callbacksBegun) {
    return Fire.inStep(
        Step.threadName(step.thread()), step.number(), Math.max(0, callbacksBegun - 1));
  }

  private static boolean isCallback(Step.Item item) {
    return !item.lane().isOutput() && !item.lane().entity().isChatter();
  }

  private static RepriseException atStartUp() {
    return RepriseException.refused(
        "that is during start-up, before any callback. Start the process under gdb yourself");
  }
}

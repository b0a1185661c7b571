package dev.reprise.engine.candidate.ros2;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.recording.delivery.DeliveryLog;
import dev.reprise.engine.recording.delivery.Entity;
import dev.reprise.engine.recording.delivery.Event;
import dev.reprise.engine.recording.delivery.LogEvents;
import dev.reprise.engine.recording.delivery.Question;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.open.Recordings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.atomic.LongAccumulator;

/**
 * A process that was fed scripts to their end, or until it shut down.
 *
 * @param intakes by subscription, without the chatter
 * @param setUpNs when it last answered a request that the scripts made, or else when it started
 */
record FedRun(DeliveryLog log, Map<Entity, Intake> intakes, long startNs, long setUpNs) {
  /**
   * How a subscription fared.
   *
   * @param taken messages of the script, not of the process itself
   * @param early messages that came before anything waited on it
   * @param firstWaitedNs negative if nothing ever did
   */
  record Intake(long taken, long early, long firstWaitedNs) {}

  /**
   * @param source what the scripts were made from
   * @throws RepriseException if its log would be no baseline
   */
  static FedRun of(ProcessBuilder process, TappedRun.Plan plan, Path source, RunControl control)
      throws IOException {
    TappedRun run = TappedRun.of(process, plan, control);
    try (Recording file = Recordings.open(run.logOf(plan.executable()))) {
      DeliveryLog log = DeliveryLog.of(file);
      requireFed(log, run, source);
      Map<Entity, Intake> intakes = new LinkedHashMap<>();
      LongAccumulator setUpNs = new LongAccumulator(Math::max, file.info().startNs());
      LogEvents.forEach(
          file,
          (event, timeNs, _) -> {
            if (event.kind() == Event.Kind.OUTPUT && Script.Request.isAnsweredBy(event)) {
              setUpNs.accumulate(timeNs);
            }
            if (event.answers(Question.FED)) {
              intakes.put(
                  requireNonNull(log.entities().get(event.entity())),
                  new Intake(event.value(0), event.value(1), event.value(2)));
            }
          });
      intakes.keySet().removeIf(Entity::isChatter);
      return new FedRun(log, intakes, file.info().startNs(), setUpNs.get());
    }
  }

  private static void requireFed(DeliveryLog log, TappedRun run, Path source) {
    Event end = log.end();
    if (!log.refusals().isEmpty()) {
      throw RepriseException.refused(
          "the process uses " + log.refusals().getFirst() + ", so it cannot be fed or replayed");
    }
    if (end != null && end.ending() == Event.Ending.OTHER_TYPE) {
      throw RepriseException.refused(
          "the messages of "
              + source
              + " do not fit "
              + requireNonNull(log.entities().get(end.entity())).describe()
              + (end.texts().isEmpty()
                  ? ""
                  : ": it takes " + end.text(0) + ", and they are " + end.text(1)));
    }
    boolean isStuck = end != null && end.ending() == Event.Ending.STUCK;
    if (end == null || isStuck || !run.status().equals(OptionalInt.of(0))) {
      throw new RepriseException(
          ExitCode.NODE_FAILED,
          "process '%s' %s in step %d, so no log was kept"
              .formatted(
                  log.process().name(),
                  isStuck ? ReplayMismatch.describeStuck(requireNonNull(end)) : run.describeEnd(),
                  log.lastStep()));
    }
  }
}

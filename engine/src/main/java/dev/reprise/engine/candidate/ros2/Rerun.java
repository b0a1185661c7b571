package dev.reprise.engine.candidate.ros2;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.base.files.ScratchFolder;
import dev.reprise.engine.recording.delivery.DeliveryLog;
import dev.reprise.engine.recording.delivery.Entity;
import dev.reprise.engine.recording.delivery.Threads;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.open.Recordings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs a log's process again, with today's code and parameters. */
public record Rerun(
    DeliveryLog log,
    ProcessCommand command,
    ProcessOptions options,
    Duration timeout,
    RosOverrides overrides,
    RunControl control) {

  static Rerun of(
      DeliveryLog log, ProcessRequest request, ProcessCommand command, RunControl control) {
    return new Rerun(
        log,
        command,
        request.process(),
        Duration.ofNanos(request.nodeTimeoutNs()),
        new RosOverrides(request.params()),
        control);
  }

  /** Feeds it the log's inputs at their times, and keeps that run as a new, exact baseline. */
  public static void writeBaseline(
      ProcessRequest request, ProcessCommand command, RunControl control) {
    try (Recording file = Recordings.open(request.recording())) {
      of(DeliveryLog.of(file), request, command, control)
          .feed(file, requireNonNull(request.recordOut()));
    }
  }

  /** In the recorded order. */
  TappedRun replay(Path scratch) throws IOException {
    Configuration configuration =
        Configuration.of(log, command, options, scratch, control).with(overrides);
    ProcessBuilder process = process(configuration, scratch);
    Path script = scratch.resolve("script");
    Duration length;
    try (Recording file = Recordings.open(log.path())) {
      Script.ofLog(file, new ReloadedInputs(log, file, configuration), script, control);
      length = Duration.ofNanos(file.info().endNs() - file.info().startNs());
    }
    // The tap has a closer watch of its own. This one is for a process that is frozen as a whole.
    return TappedRun.of(
        process,
        new TappedRun.Plan(
            TappedRun.REPLAY_SCRIPT,
            List.of(script),
            log.process().executable(),
            log.threads().scheduling() == Threads.Scheduling.EXACT,
            options,
            configuration.launchList(),
            Files.createDirectory(scratch.resolve("logs")),
            timeout,
            timeout.multipliedBy(3).plus(length)),
        control);
  }

  private void feed(Recording file, Path target) {
    try (ScratchFolder scratch = ScratchFolder.create("reprise-accept-")) {
      Configuration configuration =
          Configuration.of(log, command, options, scratch.path(), control);
      List<Path> scripts =
          LogScript.write(
              log, file, new ReloadedInputs(log, file, configuration), scratch.path(), control);
      FedRun run =
          FedRun.of(
              process(configuration, scratch.path()),
              TappedRun.Plan.feed(
                  scripts,
                  log.process().executable(),
                  options,
                  configuration.launchList(),
                  scratch.path(),
                  timeout),
              log.path(),
              control);
      requireCovered(run);
      OutputFiles.copyToNew(run.log().path(), target);
    } catch (IOException failure) {
      throw RepriseException.cannot("write " + target, failure);
    }
  }

  private ProcessBuilder process(Configuration configuration, Path scratch) throws IOException {
    return command.replaying(log, configuration, scratch).asGiven(control::log);
  }

  /** A baseline must not seem to test an input for which the log has nothing. */
  private void requireCovered(FedRun run) {
    Map<String, Entity> recorded = new HashMap<>();
    log.entities().values().forEach(entity -> recorded.put(entity.name(), entity));
    for (Entity entity : run.log().entities().values()) {
      Entity then = recorded.get(entity.name());
      FedRun.Intake intake = run.intakes().get(entity);
      boolean isUnfed =
          then == null
              && intake != null
              && intake.taken() == 0
              && !run.log().has(Entity.Role.PUBLISHER, entity.topic());
      if (isUnfed || (then != null && then.inputTypeHash() != entity.inputTypeHash())) {
        throw new RepriseException(
            ExitCode.SCHEDULE_DIVERGED,
            "no baseline was written: the log has nothing that fits %s. That needs a new recording, live or with --input BAG"
                .formatted(entity.describe()));
      }
    }
  }
}

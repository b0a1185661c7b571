package dev.reprise.engine.candidate.ros2;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.base.files.ScratchFolder;
import dev.reprise.engine.recording.delivery.DeliveryLog;
import dev.reprise.engine.recording.delivery.Entity;
import dev.reprise.engine.recording.delivery.Event;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.open.Recordings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Collectors;

/**
 * Feeds a bag to a process, on the bag's clock and as fast as it goes, and records its delivery
 * log.
 *
 * @param topics names or globs; empty for all
 */
public record BagFeed(
    Path bag, List<String> topics, ProcessCommand command, Path folder, long timeoutNs) {
  /** Returns the log, which appears only if the process took the whole bag. */
  public Path run(RunControl control) {
    try (ScratchFolder scratch = ScratchFolder.create("reprise-feed-");
        Recording recording = Recordings.open(bag)) {
      ProcessBuilder process = command.asGiven(control::log);
      BagScript script = new BagScript(recording, topics, Workspace.types(null));
      Path scriptFile = scratch.path().resolve("script");
      script.write(scriptFile, control);
      Duration timeout = Duration.ofNanos(timeoutNs);
      TappedRun run =
          TappedRun.of(
              process,
              new TappedRun.Plan(
                  TappedRun.FEED_SCRIPT,
                  scriptFile,
                  Files.createDirectory(scratch.path().resolve("logs")),
                  timeout,
                  timeout,
                  Files.size(scriptFile)),
              List.of(),
              control);
      if (run.logs().isEmpty()) {
        throw new RepriseException(
            ExitCode.NODE_FAILED,
            "the process " + run.describeEnd() + " before it had started ROS");
      }
      Path written = run.logs().getFirst();
      try (Recording raw = Recordings.open(written)) {
        DeliveryLog log = DeliveryLog.of(raw);
        requireFed(log, run);
        report(log, script, control);
      }
      Path target = folder.resolve(written.getFileName());
      for (int attempt = 1; Files.exists(target); attempt++) {
        target =
            folder.resolve(
                String.valueOf(written.getFileName())
                    .replace(".rdl.mcap", "." + attempt + ".rdl.mcap"));
      }
      OutputFiles.copyToNew(written, target);
      return target;
    } catch (IOException failure) {
      throw RepriseException.cannot("record into " + folder, failure);
    }
  }

  private void requireFed(DeliveryLog log, TappedRun run) {
    Event end = log.end();
    if (!log.refusals().isEmpty()) {
      throw RepriseException.refused(
          "the process uses " + log.refusals().getFirst() + ", so its log could not be replayed");
    }
    if (end != null && end.ending() == Event.Ending.OTHER_TYPE) {
      throw RepriseException.refused(
          "the messages of "
              + bag
              + " do not fit "
              + requireNonNull(log.entities().get(end.entity())).describe()
              + (end.texts().isEmpty()
                  ? ""
                  : ": it takes " + end.text(0) + ", and the bag has " + end.text(1)));
    }
    if (end == null || !run.status().equals(OptionalInt.of(0))) {
      throw new RepriseException(
          ExitCode.NODE_FAILED,
          "process '%s' %s in window %d, so no log was kept"
              .formatted(log.process().name(), run.describeEnd(), log.lastWindow()));
    }
  }

  private void report(DeliveryLog log, BagScript script, RunControl control) {
    Map<Entity, Long> taken =
        log.items(false)
            .collect(Collectors.groupingBy(item -> item.lane().entity(), Collectors.counting()));
    boolean anyFed = false;
    for (Entity entity : log.entities().values()) {
      if (entity.role() == Entity.Role.SUBSCRIPTION
          && !entity.isChatter()
          && !entity.topic().equals("/clock")) {
        anyFed |= taken.containsKey(entity);
        control.log(
            taken.containsKey(entity)
                ? "fed " + taken.get(entity) + " message(s) to " + entity.describe()
                : "WARNING: nothing was fed to "
                    + entity.describe()
                    + ": "
                    + script.whyNotFed(entity.topic()));
      }
    }
    if (!anyFed) {
      throw RepriseException.refused(
          "the process took no message of "
              + bag
              + ". `reprise bag info` lists its topics, and `--ros-args -r OWN:=THEIRS` remaps"
              + " one");
    }
    if (requireNonNull(log.end()).ending() != Event.Ending.INPUT_ENDED) {
      control.log("WARNING: the process shut down before the end of the bag");
    }
  }
}

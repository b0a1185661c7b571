package dev.reprise.engine.candidate.ros2;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.base.files.ScratchFolder;
import dev.reprise.engine.base.text.Seconds;
import dev.reprise.engine.recording.delivery.Entity;
import dev.reprise.engine.recording.delivery.Event;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.open.Recordings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Feeds a bag to a process, on the bag's clock and as fast as it goes, and records its delivery
 * log.
 *
 * @param topics names or globs; empty for all
 * @param components for a container to load first
 */
public record BagFeed(
    Path bag,
    List<String> topics,
    ProcessCommand command,
    List<Component> components,
    ProcessOptions options,
    Path folder,
    long timeoutNs) {
  /** Returns the log, which appears only if the process took the whole bag. */
  public Path run(RunControl control) {
    try (ScratchFolder scratch = ScratchFolder.create("reprise-feed-");
        Recording recording = Recordings.open(bag)) {
      ProcessBuilder process = command.asGiven(control::log);
      BagScript script = new BagScript(recording, topics, scratch.path());
      Duration timeout = Duration.ofNanos(timeoutNs);
      StartUp.Feed feed =
          (leadNs, requests) ->
              FedRun.of(
                  process,
                  TappedRun.Plan.feed(
                      script.write(leadNs, requests, control),
                      command.executable(),
                      options,
                      LaunchList.EMPTY,
                      scratch.path(),
                      timeout),
                  bag,
                  control);
      StartUp startUp = new StartUp(feed, script, control);
      FedRun run = startUp.run(components, command.arguments());
      if (!command.isDirect()) {
        UnusedOverrides.refuse(command.arguments(), run.log());
      }
      if (startUp.leadNs() > 0) {
        control.log("the bag began after " + Seconds.text(startUp.leadNs()) + " s of start-up");
      }
      report(run, script, control);

      Path written = run.log().path();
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

  private void report(FedRun run, BagScript script, RunControl control) {
    boolean isWhole = requireNonNull(run.log().end()).ending() == Event.Ending.INPUT_ENDED;
    Entity missed = null;
    for (Map.Entry<Entity, FedRun.Intake> entry : run.intakes().entrySet()) {
      Entity entity = entry.getKey();
      FedRun.Intake intake = entry.getValue();
      long inBag = script.count(entity.topic());
      if (entity.topic().equals(Entity.CLOCK)) {
        continue;
      }
      if (inBag > 0) {
        control.log(
            "%s took %d of %d message(s)%s"
                .formatted(entity.describe(), intake.taken(), inBag, whyFewer(intake, inBag)));
        missed = intake.taken() == 0 && missed == null ? entity : missed;
      } else if (!run.log().has(Entity.Role.PUBLISHER, entity.topic())) {
        control.log(
            "WARNING: nothing was fed to "
                + entity.describe()
                + ": "
                + script.whyNotFed(entity.topic()));
      }
    }
    if (missed != null && run.intakes().keySet().stream().noneMatch(takerOf(run, missed))) {
      throw RepriseException.refused(
          "%s took none of its messages, so no log was kept. If that is as it should be, leave the topic out with --topics"
              .formatted(missed.describe()));
    }
    if (StartUp.tookOnlyTransforms(run)
        && (run.log().items(true).allMatch(StartUp::isSetUp) || !StartUp.tookAny(run))) {
      throw RepriseException.refused(
          "the process took no message of "
              + bag
              + (StartUp.tookAny(run) ? " but transforms, and sent nothing. " : ". ")
              + (components.isEmpty() && StartUp.isContainer(run)
                  ? "It is a container: name its components with --load NAME=PACKAGE/PLUGIN"
                  : "`reprise bag info` lists its topics, and `--ros-args -r OWN:=THEIRS` remaps"
                      + " one"));
    }
    if (!isWhole) {
      long left =
          run.intakes().entrySet().stream()
              .filter(entry -> !entry.getKey().topic().equals(Entity.CLOCK))
              .mapToLong(
                  entry ->
                      Math.max(0, script.count(entry.getKey().topic()) - entry.getValue().taken()))
              .sum();
      control.log(
          "WARNING: the process shut itself down before the end of the bag, with "
              + left
              + " message(s) left");
    }
  }

  /** A node may replace a subscription by another before anything has come. */
  private static Predicate<Entity> takerOf(FedRun run, Entity missed) {
    return other ->
        other.node().equals(missed.node())
            && other.topic().equals(missed.topic())
            && requireNonNull(run.intakes().get(other)).taken() > 0;
  }

  private static String whyFewer(FedRun.Intake intake, long inBag) {
    if (intake.taken() >= inBag) {
      return "";
    }
    if (intake.firstWaitedNs() < 0) {
      return ": no executor waited on it";
    }
    return intake.early() > 0
        ? ": " + intake.early() + " came before it was ready"
        : ": the rest overflowed its queue, or came after it was last served";
  }
}

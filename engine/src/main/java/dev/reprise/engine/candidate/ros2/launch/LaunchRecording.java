package dev.reprise.engine.candidate.ros2.launch;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.base.files.ScratchFolder;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.open.Recordings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Runs a launch on a plain bag, and records it as a baseline.
 *
 * @param topics names or globs of those to feed; empty for all
 */
public record LaunchRecording(Path bag, List<String> topics, LaunchRequest request) {
  /** The file appears only if the launch ran to the end of the bag. */
  public void writeTo(Path file, RunControl control) {
    OutputFiles.requireAbsent(file);
    writeTo(file, request.launch()::command, control);
  }

  /**
   * @param command makes the process that stands for `ros2 launch`, and gets the log
   */
  void writeTo(Path file, Function<Consumer<String>, ProcessBuilder> command, RunControl control) {
    try (ScratchFolder scratch = ScratchFolder.create("reprise-launch-");
        Recording recording = Recordings.open(bag)) {
      String damage = recording.info().damage();
      if (damage != null) {
        throw RepriseException.refused(damage);
      }
      FeedPlan plan = FeedPlan.ofBag(recording, topics);
      if (plan.topics.names().isEmpty()) {
        throw RepriseException.refused(bag + " has no message that can be fed to a ROS 2 process");
      }
      LaunchRun run =
          LaunchRun.of(command.apply(control::log), request, plan, scratch.path(), control);
      if (run.failure() == null) {
        run.skipped().requireAllMatched();
        Intake.lines(run).forEach(control::log);
      }
      Intake.requireBaseline(run);
      LaunchWriter.writeBaseline(run, file);
    } catch (IOException failure) {
      throw RepriseException.cannot("record " + file, failure);
    }
  }
}

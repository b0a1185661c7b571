package dev.reprise.app.cli;

import dev.reprise.app.terminal.Terminal;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.text.Shell;
import dev.reprise.engine.candidate.ros2.LiveRecording;
import dev.reprise.engine.candidate.ros2.TapLibrary;
import dev.reprise.engine.recording.delivery.DeliveryLog;
import dev.reprise.engine.runtime.link.Interrupts;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.RecordingException;
import dev.reprise.mcap.container.open.Recordings;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;

/** The commands for unmodified ROS 2 processes. */
@Command(
    name = "ros2",
    description = "Record and replay unmodified ROS 2 processes, or a whole launch.",
    subcommands = {Ros2RunCommand.class, Ros2LaunchCommand.class, Ros2Command.Env.class})
final class Ros2Command {
  /** From the first word that is not an option of ours, all is for ros2. */
  static final class PassThrough implements CommandLine.IModelTransformer {
    @Override
    public CommandSpec transform(CommandSpec command) {
      command.parser().stopAtPositional(true).unmatchedOptionsArePositionalParams(true);
      return command;
    }
  }

  static void refuseLateFlags(List<String> words) {
    words.stream()
        .filter(word -> word.matches("--(record|replay)-deliveries(=.*)?"))
        .findFirst()
        .ifPresent(
            flag -> {
              throw RepriseException.refused(
                  flag + " and Reprise's other options go before the package's name");
            });
  }

  static ExitCode record(String verb, List<String> words, Path folder) {
    RunControl control = Terminal.control();
    Interrupts.handle(control::stop);
    LiveRecording.Result result = LiveRecording.run(verb, words, folder, control);
    if (result.logs().isEmpty()) {
      throw new RepriseException(
          result.status() == 0 || verb.equals("launch") ? ExitCode.REFUSED : ExitCode.NODE_FAILED,
          "`ros2 "
              + verb
              + "` ended with status "
              + result.status()
              + " before any process had started ROS, so nothing was recorded");
    }
    long unusable = result.logs().stream().filter(log -> !announce(log)).count();
    if (result.status() != 0 && !result.stopped()) {
      throw new RepriseException(
          ExitCode.NODE_FAILED, "`ros2 " + verb + "` ended with status " + result.status());
    }
    if (unusable > 0) {
      throw RepriseException.refused(
          unusable + " of the " + result.logs().size() + " log(s) cannot be a baseline; see above");
    }
    return ExitCode.PASS;
  }

  /** Returns whether the log can be a baseline. */
  static boolean announce(Path file) {
    boolean isUsable = false;
    try (Recording recording = Recordings.open(file)) {
      DeliveryLog log = DeliveryLog.of(recording);
      isUsable = log.reasonsAgainstReplay().isEmpty() && log.incomplete().isEmpty();
      log.reasonsAgainstReplay()
          .forEach(reason -> Terminal.say("WARNING: this log cannot be replayed: " + reason));
      if (!log.incomplete().isEmpty()) {
        Terminal.say("WARNING: this log is incomplete: " + log.incomplete());
      }
      Terminal.say(
          "process '%s' took %d input(s) and sent %d output(s) in %d step(s); recorded to:"
              .formatted(
                  log.process().name(),
                  log.items(false).count(),
                  log.items(true).count(),
                  log.lastStep()));
    } catch (RepriseException | RecordingException unreadable) {
      Terminal.say("WARNING: " + unreadable.getMessage());
    }
    Terminal.data(file.toString());
    return isUsable;
  }

  @Command(
      name = "env",
      description = "Print the variables that let any launch path record or replay.",
      footer = {
        "",
        "  eval \"$(reprise ros2 env)\"",
        "  REPRISE_RECORD_DELIVERIES=DIR ./start_robot.sh",
        "  REPRISE_REPLAY_DELIVERIES=LOG python3 my_node.py"
      })
  static final class Env implements Callable<ExitCode> {
    @Override
    public ExitCode call() {
      Terminal.data("export LD_PRELOAD=" + Shell.quote(TapLibrary.preload(Terminal::say)));
      Terminal.data("export REPRISE_COMMAND=" + Shell.quote(Shell.command(OwnCommand.words())));
      return ExitCode.PASS;
    }
  }
}

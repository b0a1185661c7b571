package dev.reprise.app.cli;

import static java.util.Objects.requireNonNull;

import dev.reprise.app.terminal.Terminal;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.candidate.ros2.BagFeed;
import dev.reprise.engine.candidate.ros2.Component;
import dev.reprise.engine.candidate.ros2.ProcessCommand;
import dev.reprise.engine.check.BagRun;
import dev.reprise.engine.check.Check;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "run",
    sortOptions = false,
    modelTransformer = Ros2Command.PassThrough.class,
    customSynopsis = {
      "reprise ros2 run --record-deliveries DIR [--input BAG] PACKAGE EXECUTABLE [ARGUMENT...]",
      "       reprise ros2 run --input BAG --base REV [OPTIONS] PACKAGE EXECUTABLE [ARGUMENT...]",
      "       reprise ros2 run --replay-deliveries LOG [OPTIONS] [PACKAGE EXECUTABLE [ARGUMENT...]]"
    },
    description =
        "Run `ros2 run`, and record what the process takes and sends, or replay that and judge it.",
    footer = {
      "",
      "A replay exits with: 0 identical, 1 outputs differ, 2 refused or incomplete log, 3 crashed"
          + " or stuck, 6 inputs taken differently."
    })
final class Ros2RunCommand implements Callable<ExitCode>, Judging {
  @Mixin Ros2Options shared = new Ros2Options();

  @Option(
      names = "--load",
      paramLabel = "NAME=PACKAGE/PLUGIN",
      description = "Load this component into the fed container, as the node NAME.")
  List<String> components = new ArrayList<>();

  @Option(
      names = "--intra-process",
      description = "Turn intra-process communication on for those components.")
  boolean intraProcess;

  @Option(
      names = "--replay-deliveries",
      paramLabel = "LOG",
      description =
          "Replay this log, with its recorded arguments and today's parameter files, and write"
              + " LOG.verdict.json.")
  @Nullable Path log;

  /** The tap sets it when REPRISE_REPLAY_DELIVERIES hands a process over. */
  @Option(names = "--command-line", hidden = true)
  boolean isCommandLine;

  @Parameters(paramLabel = "ARGUMENT", description = "For `ros2 run`.")
  List<String> words = new ArrayList<>();

  @Override
  public @Nullable JudgingOptions judgingOptions() {
    return shared.folder == null ? shared.judging : null;
  }

  @Override
  public ExitCode call() {
    boolean debugs = shared.debugs(log != null);
    Ros2Command.refuseLateFlags(words);
    if (shared.base.given() && (shared.input == null || shared.folder != null || log != null)) {
      throw RepriseException.refused(
          "--base needs --input BAG, and neither records nor replays a log");
    }
    if (!shared.base.given() && (shared.folder == null) == (log == null)) {
      throw RepriseException.refused(
          "`ros2 run` needs either --record-deliveries DIR or --replay-deliveries LOG");
    }
    if (shared.input == null ? !shared.topics.isEmpty() || !components.isEmpty() : log != null) {
      throw RepriseException.refused(
          shared.input == null
              ? "--topics and --load need --input BAG"
              : "--input is for recording; a replay takes its inputs from the log");
    }
    if (intraProcess && components.isEmpty()) {
      throw RepriseException.refused("--intra-process needs --load");
    }
    if (!isCommandLine
        && !words.isEmpty()
        && words.getFirst().startsWith("-")
        && !words.getFirst().startsWith("--prefix")) {
      throw RepriseException.refused(
          "there is no option "
              + words.getFirst()
              + ". Arguments for the process go after its package and executable");
    }
    if (shared.base.given()) {
      return shared.judgeAgainstBase(bagRun());
    }
    ProcessCommand command = new ProcessCommand(words, isCommandLine);
    if (log != null) {
      if (debugs) {
        Path baseline = log;
        return shared.debug.run(
            shared.toReplay(log), shared.judging, options -> Check.of(baseline, command, options));
      }
      Check check = Check.of(log, command, shared.toReplay(log));
      return shared.deliver(log, () -> check.runWithVerdictFile(Terminal.cancellableControl()));
    }
    if (shared.anyForJudging()
        || shared.replay.process.anyGiven()
        || !shared.replay.params.typed.isEmpty()) {
      throw RepriseException.refused(
          "--tolerance, --exact, --record-out, --recorded-parameters, --param, --repeat,"
              + " --strict-state and the reports need --replay-deliveries");
    }
    if (shared.input == null) {
      return Ros2Command.record("run", words, requireNonNull(shared.folder));
    }
    Ros2Command.announce(
        new BagFeed(
                shared.input,
                shared.topics,
                command,
                components.stream().map(text -> Component.parse(text, intraProcess)).toList(),
                shared.replay.process.options(),
                requireNonNull(shared.folder),
                shared.replay.nodeTimeout.timeoutNs())
            .run(Terminal.cancellableControl()));
    return ExitCode.PASS;
  }

  BagRun bagRun() {
    return new BagRun.OfProcess(words, shared.topics, components, intraProcess);
  }
}

package dev.reprise.app.cli;

import static java.util.Objects.requireNonNull;

import dev.reprise.app.terminal.Terminal;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.files.ReplayOutput;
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
  @Option(
      names = "--record-deliveries",
      paramLabel = "DIR",
      description = "Record to DIR/EXECUTABLE-PID.rdl.mcap, until Ctrl+C.")
  @Nullable Path folder;

  @Option(
      names = "--input",
      paramLabel = "BAG",
      description = "Record with this bag in place of the network, on its clock.")
  @Nullable Path input;

  @Option(
      names = "--topics",
      split = ",",
      paramLabel = "TOPIC",
      description = "Feed only these of the bag's topics.")
  List<String> topics = new ArrayList<>();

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

  @Option(names = "--record-out", paramLabel = "FILE", description = "Keep the replay's own log.")
  @Nullable Path recordOut;

  /** The tap sets it when REPRISE_REPLAY_DELIVERIES hands a process over. */
  @Option(names = "--command-line", hidden = true)
  boolean isCommandLine;

  @Mixin BaseOptions base = new BaseOptions();
  @Mixin JudgingOptions judging = new JudgingOptions();
  @Mixin ExactOption exact = new ExactOption();
  @Mixin ReplayFlags replay = new ReplayFlags();

  @Parameters(paramLabel = "ARGUMENT", description = "For `ros2 run`.")
  List<String> words = new ArrayList<>();

  @Override
  public @Nullable JudgingOptions judgingOptions() {
    return folder == null ? judging : null;
  }

  @Override
  public ExitCode call() {
    Ros2Command.refuseLateFlags(words);
    if (base.given() && (input == null || folder != null || log != null)) {
      throw RepriseException.refused(
          "--base needs --input BAG, and neither records nor replays a log");
    }
    if (!base.given() && (folder == null) == (log == null)) {
      throw RepriseException.refused(
          "`ros2 run` needs either --record-deliveries DIR or --replay-deliveries LOG");
    }
    if (input == null ? !topics.isEmpty() || !components.isEmpty() : log != null) {
      throw RepriseException.refused(
          input == null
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
    if (base.given()) {
      Path bag = requireNonNull(input);
      return base.judge(
          bag,
          bagRun(),
          replay.options(null).withFiles(exact.toleranceFor(bag, judging.tolerance), recordOut),
          judging);
    }
    ProcessCommand command = new ProcessCommand(words, isCommandLine);
    if (log != null) {
      Check check =
          Check.of(
              log,
              command,
              replay
                  .options(null)
                  .withFiles(exact.toleranceFor(log, judging.tolerance), recordOut)
                  .withRows(judging.wantsRows()));
      return judging.deliver(
          ReplayOutput.replacing(
              recordOut, log, () -> check.runWithVerdictFile(Terminal.cancellableControl())));
    }
    if (judging.anyReport()
        || judging.tolerance != null
        || exact.given
        || recordOut != null
        || replay.process.anyGiven()
        || !replay.params.typed.isEmpty()
        || replay.replays != 1
        || replay.strictState) {
      throw RepriseException.refused(
          "--tolerance, --exact, --record-out, --recorded-parameters, --param, --repeat,"
              + " --strict-state and the reports need --replay-deliveries");
    }
    if (input == null) {
      return Ros2Command.record("run", words, requireNonNull(folder));
    }
    Ros2Command.announce(
        new BagFeed(
                input,
                topics,
                command,
                components.stream().map(text -> Component.parse(text, intraProcess)).toList(),
                replay.process.options(),
                requireNonNull(folder),
                replay.nodeTimeout.timeoutNs())
            .run(Terminal.cancellableControl()));
    return ExitCode.PASS;
  }

  BagRun bagRun() {
    return new BagRun.OfProcess(words, topics, components, intraProcess);
  }
}

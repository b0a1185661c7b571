package dev.reprise.app.cli;

import static java.util.Objects.requireNonNull;

import dev.reprise.app.terminal.Terminal;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.files.ScratchFolder;
import dev.reprise.engine.candidate.ros2.LaunchFile;
import dev.reprise.engine.candidate.ros2.launch.LaunchRecording;
import dev.reprise.engine.candidate.ros2.launch.LaunchRequest;
import dev.reprise.engine.candidate.ros2.launch.Shuffle;
import dev.reprise.engine.check.BagRun;
import dev.reprise.engine.check.Check;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "launch",
    sortOptions = false,
    modelTransformer = Ros2Command.PassThrough.class,
    customSynopsis = {
      "reprise ros2 launch --input BAG --record FILE [OPTIONS] [PACKAGE] LAUNCH [NAME:=VALUE...]",
      "       reprise ros2 launch --input BAG --base REV [OPTIONS] [PACKAGE] LAUNCH"
          + " [NAME:=VALUE...]",
      "       reprise ros2 launch --replay FILE [OPTIONS] [[PACKAGE] LAUNCH [NAME:=VALUE...]]",
      "       reprise ros2 launch --record-deliveries DIR [PACKAGE] LAUNCH [NAME:=VALUE...]"
    },
    description =
        "Run a launch file on a bag, the same way every time, and record or judge it. Or record it"
            + " live.",
    footer = {
      "",
      "Exit: 0 identical, 1 outputs differ or depend on the order, 2 refused, 3 a process died or"
          + " is stuck, 6 callbacks ran differently."
    })
final class Ros2LaunchCommand implements Callable<ExitCode>, Judging {
  @Mixin Ros2Options shared = new Ros2Options();

  @Option(names = "--record", paramLabel = "FILE", description = "Write that run as a baseline.")
  @Nullable Path record;

  @Option(
      names = "--skip",
      split = ",",
      paramLabel = "NODE",
      description =
          "Leave out a driver or a viewer, named by its node, executable or plugin. Its topics come"
              + " from the bag.")
  List<String> skipped = new ArrayList<>();

  @Option(
      names = "--shuffle",
      paramLabel = "N",
      description =
          "Also run N other orders of simultaneous events, and list the outputs that depend on the"
              + " order.")
  @Nullable Integer shuffles;

  @Option(
      names = "--seed",
      paramLabel = "SEED",
      description = "Record in the order that --shuffle found with this seed.")
  long seed;

  @Option(
      names = "--replay",
      paramLabel = "FILE",
      description =
          "Judge today's launch against this baseline, as `reprise FILE --verify` does. Name the"
              + " launch if the baseline cannot.")
  @Nullable Path baseline;

  @Parameters(paramLabel = "ARGUMENT", description = "For `ros2 launch`.")
  List<String> words = new ArrayList<>();

  @Override
  public @Nullable JudgingOptions judgingOptions() {
    return (baseline == null && shared.base.revision == null) || shuffles != null
        ? null
        : shared.judging;
  }

  @Override
  public ExitCode call() {
    refuseUnusedOptions();
    if (shared.debugs(baseline != null && shuffles == null && !shared.base.given())) {
      Path replayed = requireNonNull(baseline);
      LaunchFile named = words.isEmpty() ? null : LaunchFile.parse(words);
      return shared.debug.run(
          shared.toReplay(replayed),
          shared.judging,
          options -> Check.ofLaunch(replayed, named, options));
    }
    if (shared.folder != null) {
      return Ros2Command.record("launch", words, shared.folder);
    }
    if (shared.base.given()) {
      return shared.judgeAgainstBase(bagRun());
    }
    RunControl control = Terminal.cancellableControl();
    LaunchFile launch = baseline != null && words.isEmpty() ? null : LaunchFile.parse(words);
    if (baseline == null) {
      return record(requireNonNull(launch), control);
    }
    if (shuffles != null) {
      return shuffle(baseline, launch, shuffles, control);
    }
    Check check = Check.ofLaunch(baseline, launch, shared.toReplay(baseline));
    return shared.deliver(baseline, () -> check.run(control));
  }

  BagRun bagRun() {
    return new BagRun.OfLaunch(LaunchFile.parse(words), shared.topics, skipped);
  }

  private ExitCode record(LaunchFile launch, RunControl control) {
    try (ScratchFolder scratch = ScratchFolder.create("reprise-launch-")) {
      Path file = record == null ? scratch.path().resolve("baseline.mcap") : record;
      new LaunchRecording(
              requireNonNull(shared.input),
              shared.topics,
              new LaunchRequest(
                  launch,
                  skipped,
                  seed,
                  shared.replay.process.options(),
                  shared.replay.nodeTimeout.timeoutNs(),
                  shared.replay.params.overrides()))
          .writeTo(file, control);
      if (record != null) {
        shared.replay.params.warnOfRecording();
        Terminal.say("recorded to:");
        Terminal.data(record.toString());
      }
      return shuffles == null ? ExitCode.PASS : shuffle(file, launch, shuffles, control);
    }
  }

  private ExitCode shuffle(Path file, @Nullable LaunchFile launch, int count, RunControl control) {
    Shuffle.Result result =
        Check.ofLaunch(file, launch, shared.replay.options(null)).shuffle(count, control);
    result
        .failures()
        .forEach(
            (failing, failure) ->
                Terminal.say("with --seed " + failing + ", " + failure.describe()));
    for (Shuffle.Dependence found : result.dependences()) {
      Terminal.say(
          "%s of node '%s' depends on the order: with --seed %d, its frame %d %s"
              .formatted(
                  found.topic(),
                  found.node(),
                  found.seed(),
                  found.frame(),
                  found.field().isEmpty()
                      ? "differs, or only one run has it"
                      : "differs in '" + found.field() + "'"));
    }
    Terminal.say(
        result.exitCode() == ExitCode.PASS
            ? "shuffle PASSED: every output is the same in " + count + " other order(s)"
            : "shuffle FAILED. To see one order, record with its --seed, and compare with `reprise"
                + " bag diff`");
    return result.exitCode();
  }

  private void refuseUnusedOptions() {
    if (words.stream().anyMatch(word -> word.startsWith("--replay-deliveries"))) {
      throw RepriseException.refused(
          "a log is replayed to one process, which needs no launch file: reprise ros2 run"
              + " --replay-deliveries LOG");
    }
    Ros2Command.refuseLateFlags(words);
    require(
        Stream.of(shared.input, baseline, shared.folder).filter(Objects::nonNull).count() == 1
            && (baseline != null || !words.isEmpty()),
        "`ros2 launch` needs a launch file and one of --input BAG and --record-deliveries DIR, or"
            + " else --replay FILE. Options go before the package's name");
    require(
        shared.input == null || record != null || shuffles != null || shared.base.given(),
        "--input needs --record FILE, --base REV or --shuffle N");
    require(
        !shared.base.given()
            || (shared.input != null && record == null && shuffles == null && seed == 0),
        "--base needs --input BAG, and takes none of --record, --shuffle and --seed");
    require(
        shared.input != null
            || (record == null && shared.topics.isEmpty() && skipped.isEmpty() && seed == 0),
        "--record, --topics, --skip and --seed need --input BAG");
    require(shuffles == null || shuffles > 0, "--shuffle must be 1 or more");
    require(
        shared.folder == null || (shuffles == null && !shared.replay.anyGiven()),
        "--record-deliveries runs the launch live, and takes no other option");
    require(
        !shared.replay.process.recordedParameters,
        "a launch always reads today's parameter files, so --recorded-parameters does not apply");
    require(
        judgingOptions() != null || !shared.anyForJudging(),
        "--tolerance, --exact, --record-out, --repeat, --strict-state and the reports need --replay"
            + " FILE, without --shuffle");
  }

  private static void require(boolean condition, String otherwise) {
    if (!condition) {
      throw RepriseException.refused(otherwise);
    }
  }
}

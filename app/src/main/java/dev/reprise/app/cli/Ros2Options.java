package dev.reprise.app.cli;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.files.ReplayOutput;
import dev.reprise.engine.check.BagRun;
import dev.reprise.engine.check.CheckOptions;
import dev.reprise.engine.check.CheckResult;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that `ros2 run` and `ros2 launch` share. */
final class Ros2Options {
  @Option(
      names = "--input",
      paramLabel = "BAG",
      description = "Feed this bag in place of the network, on a virtual clock.")
  @Nullable Path input;

  @Option(
      names = "--topics",
      split = ",",
      paramLabel = "TOPIC",
      description = "Feed only these of the bag's topics.")
  List<String> topics = new ArrayList<>();

  @Option(
      names = "--record-deliveries",
      paramLabel = "DIR",
      description = "Record each process to DIR/EXECUTABLE-PID.rdl.mcap. Live, Ctrl+C ends that.")
  @Nullable Path folder;

  @Option(names = "--record-out", paramLabel = "FILE", description = "Keep the replay.")
  @Nullable Path recordOut;

  @Mixin BaseOptions base = new BaseOptions();
  @Mixin JudgingOptions judging = new JudgingOptions();
  @Mixin ExactOption exact = new ExactOption();
  @Mixin ReplayFlags replay = new ReplayFlags();
  @Mixin DebugOptions debug = new DebugOptions();

  /** Whether any is given that only a judged replay uses. */
  boolean anyForJudging() {
    return judging.anyReport()
        || judging.tolerance != null
        || exact.given
        || recordOut != null
        || replay.replays != 1
        || replay.strictState;
  }

  CheckOptions toReplay(Path baseline) {
    return replay
        .options(null)
        .withFiles(exact.toleranceFor(baseline, judging.tolerance), recordOut)
        .withDetail(judging.detail());
  }

  ExitCode judgeAgainstBase(BagRun run) {
    Path bag = requireNonNull(input);
    return base.judge(bag, run, toReplay(bag), judging);
  }

  /**
   * Whether to debug.
   *
   * @param canDebug whether one baseline is replayed once
   */
  boolean debugs(boolean canDebug) {
    if (debug.isWanted() && !canDebug) {
      throw RepriseException.refused(
          "--debug needs a baseline to replay, and takes no --shuffle or --base");
    }
    return debug.isWanted();
  }

  ExitCode deliver(Path baseline, Supplier<CheckResult> check) {
    return judging.deliver(ReplayOutput.replacing(recordOut, baseline, check));
  }
}

package dev.reprise.app.cli;

import dev.reprise.app.terminal.Terminal;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.files.ReplayOutput;
import dev.reprise.engine.check.Check;
import dev.reprise.engine.check.CheckOptions;
import dev.reprise.engine.runtime.link.RunPlan;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What {@code bag play --resim} and its short form share. */
final class ResimOptions {
  @Option(names = "--verify", description = "Judge the re-executed run against the recording.")
  boolean verify;

  @Mixin WorkspaceOption workspace = new WorkspaceOption();
  @Mixin ReplayFlags replay = new ReplayFlags();
  @Mixin JudgingOptions judging = new JudgingOptions();
  @Mixin ExactOption exact = new ExactOption();
  @Mixin DebugOptions debug = new DebugOptions();

  @Option(
      names = {"-u", "--duration"},
      paramLabel = "S",
      converter = SecondsConverter.class,
      description = "Play or replay only S seconds.")
  long durationNs = RunPlan.UNLIMITED;

  @Option(
      names = "--record-out",
      paramLabel = "FILE",
      description = "Write the re-executed run here, in place of an earlier one.")
  @Nullable Path recordOut;

  boolean anyOnlyForResim() {
    return debug.isWanted()
        || replay.anyGiven()
        || recordOut != null
        || durationNs != RunPlan.UNLIMITED;
  }

  @Nullable JudgingOptions judgingOptions() {
    return verify ? judging : null;
  }

  void requireOnlyWindowOptions() {
    if (judging.anyReport()
        || recordOut != null
        || durationNs != RunPlan.UNLIMITED
        || replay.replays != 1) {
      throw RepriseException.refused(
          "--report, --html, --markdown, --junit, --csv, --duration, --record-out and --repeat need"
              + " --verify");
    }
  }

  /**
   * @param nodes empty for all
   */
  ExitCode run(Path bag, List<String> nodes) {
    if (debug.isWanted()) {
      return debug.run(
          replay
              .options(workspace.folder, nodes, durationNs)
              .withFiles(exact.toleranceFor(bag, judging.tolerance), recordOut),
          judging,
          options -> Check.of(bag, options));
    }
    if (!verify && judging.anyFlag().isPresent()) {
      throw RepriseException.refused(judging.anyFlag().get() + " needs --verify");
    }
    if (!verify && exact.given) {
      throw RepriseException.refused("--exact needs --verify");
    }
    CheckOptions options =
        replay.options(workspace.folder, nodes, durationNs).withDetail(judging.detail());
    Check check =
        Check.of(
            bag,
            options.withFiles(
                verify ? exact.toleranceFor(bag, judging.tolerance) : null, recordOut));
    RunControl control = Terminal.cancellableControl();
    ExitCode code =
        ReplayOutput.replacing(
            recordOut,
            bag,
            () ->
                verify
                    ? judging.deliver(check.runWithVerdictFile(control))
                    : check.runWithoutVerdict(control));
    if (recordOut != null && Files.exists(recordOut)) {
      Terminal.say("re-executed frames written to " + recordOut);
    }
    return code;
  }
}

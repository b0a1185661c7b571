package dev.reprise.app.cli;

import dev.reprise.app.terminal.Terminal;
import dev.reprise.engine.link.RunPlan;
import dev.reprise.engine.outcome.ExitCode;
import dev.reprise.engine.outcome.RepriseException;
import dev.reprise.engine.report.TextReport;
import dev.reprise.engine.resim.Determinism;
import dev.reprise.engine.resim.Resim;
import dev.reprise.engine.resim.ResimRequest;
import dev.reprise.engine.run.RunControl;
import dev.reprise.engine.verdict.Verdict;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What {@code bag play --resim} and its short form share. */
final class ResimOptions {
  @Option(names = "--verify", description = "Judge the re-executed run against the recording.")
  boolean verify;

  @Mixin WorkspaceOption workspace = new WorkspaceOption();
  @Mixin NodeTimeoutOption nodeTimeout = new NodeTimeoutOption();
  @Mixin JudgingOptions judging = new JudgingOptions();

  @Option(
      names = {"-u", "--duration"},
      paramLabel = "S",
      converter = SecondsConverter.class,
      description = "Replay only the first S seconds.")
  long durationNs = RunPlan.UNLIMITED;

  @Option(
      names = "--record-out",
      paramLabel = "FILE",
      description = "Write the re-executed run to a new recording.")
  @Nullable Path recordOut;

  @Option(
      names = "--strict-state",
      description =
          "Require every node's state to be restored, which a recording that starts at step 0"
              + " always meets.")
  boolean strictState;

  @Option(
      names = "--repeat",
      paramLabel = "N",
      description = "Replay N times, judge each, and tell a flaky node from a changed one.")
  int replays = 1;

  boolean anyOnlyForResim() {
    return replays != 1
        || recordOut != null
        || strictState
        || nodeTimeout.givenNs != null
        || durationNs != RunPlan.UNLIMITED;
  }

  void requireOnlyWindowOptions() {
    if (judging.json != null || anyOnlyForResim()) {
      throw RepriseException.refused(
          "--report, --duration, --record-out, --repeat, --node-timeout and --strict-state need"
              + " --verify");
    }
  }

  /**
   * @param nodes empty for all
   */
  ExitCode run(Path bag, List<String> nodes) {
    if (!verify && (judging.json != null || judging.tolerance != null)) {
      throw RepriseException.refused(
          (judging.json != null ? "--report" : "--tolerance") + " needs --verify");
    }
    if (replays < 1) {
      throw RepriseException.refused("--repeat must be 1 or more");
    }
    judging.clear(Stream.concat(Stream.of(bag), Stream.ofNullable(recordOut)).toList());
    ResimRequest request =
        new ResimRequest(
            bag, workspace.folder, nodes, durationNs, nodeTimeout.timeoutNs(), recordOut);
    Verdict verdict = judge(request);
    (verify ? TextReport.lines(verdict) : TextReport.linesWithoutVerdict(verdict))
        .forEach(Terminal::say);
    if (recordOut != null && Files.exists(recordOut)) {
      Terminal.say("re-executed frames written to " + recordOut);
    }
    if (verify) {
      return judging.write(verdict);
    }
    return verdict.exitCode() == ExitCode.NODE_FAILED ? ExitCode.NODE_FAILED : ExitCode.PASS;
  }

  private Verdict judge(ResimRequest request) {
    RunControl control = Terminal.cancellableControl();
    if (replays > 1) {
      return Determinism.check(request, judging.tolerance, replays, control).verdict();
    }
    try (Resim resim = Resim.open(request, control)) {
      return resim.judgeBy(judging.tolerance);
    }
  }
}

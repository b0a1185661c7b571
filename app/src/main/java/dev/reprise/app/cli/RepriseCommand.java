package dev.reprise.app.cli;

import static java.util.Objects.requireNonNull;

import dev.reprise.app.session.WindowRequest;
import dev.reprise.app.window.Window;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.candidate.ros2.launch.LaunchRecord;
import dev.reprise.engine.report.saved.ReportFile;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.mcap.container.open.Recordings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

/** The top of the command line: the window, {@code --verify}, and how every failure is shown. */
@Command(
    name = "reprise",
    description = {
      "Re-executes a recorded robot run against today's code, and shows where it first diverges.",
      "With no command it opens the window. New here? Try: reprise demo",
      ""
    },
    customSynopsis = {
      "reprise [BAG | REPORT.json] [--against BAG] [--workspace DIR] [--tolerance FILE]",
      "       reprise FOLDER [--workspace DIR]",
      "       reprise BAG --verify [OPTIONS]",
      "       reprise BAG --debug [--step N] [--node ID]",
      "       reprise COMMAND ..."
    },
    footer = {
      "",
      "Exit codes: 0 matched, 1 data diverged, 2 bad usage or unusable recording, 3 a node failed,"
          + " 4 invalid tolerance file, 5 internal error, 6 the schedule diverged."
    })
public final class RepriseCommand implements Callable<ExitCode>, Judging {

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      order = 1000,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      order = 1001,
      description = "Show the version.")
  boolean version;

  @Parameters(
      arity = "0..1",
      paramLabel = "BAG",
      description = "The recording, the JSON report or the folder of a suite to open.")
  @Nullable Path bag;

  @Option(
      names = "--against",
      paramLabel = "BAG",
      description =
          "Compare with this recording; the options of `bag diff` apply. After a report: the"
              + " recording that it was made from.")
  @Nullable Path against;

  @Mixin ResimOptions resim = new ResimOptions();
  @Mixin DiffOptions diff = new DiffOptions();

  public static int execute(String... arguments) {
    return Execution.run(() -> CommandTree.reaching(List.of(arguments)), arguments);
  }

  @Override
  public @Nullable JudgingOptions judgingOptions() {
    return resim.judgingOptions();
  }

  @Override
  public ExitCode call() {
    if (bag != null && !Files.exists(bag)) {
      throw RepriseException.refused(UsageMistakes.noSuchCommand(bag.toString()));
    }
    if (against != null ? bag == null || resim.anyOnlyForResim() : diff.anyGiven()) {
      throw RepriseException.refused(
          against == null
              ? "the options that line up two recordings need --against BAG"
              : "--against needs a baseline, and takes no option of a resim: reprise BAG --against"
                  + " BAG");
    }
    boolean replays = resim.debug.isWanted() || resim.verify;
    if (bag != null && !replays && ReportFile.looksLikeJson(bag)) {
      if (diff.anyGiven()) {
        throw RepriseException.refused(
            "a report says itself how its runs were lined up, and takes no option for that");
      }
      ReportFile _ = ReportFile.read(bag);
    }
    resim.exact.refuseWith(resim.judging.tolerance);
    DiffRequest second = bag == null || against == null ? null : diff.request(bag, against);
    if (resim.verify && second != null) {
      return BagDiffCommand.judge(second, resim.judging, resim.workspace);
    }
    if (replays) {
      if (bag == null) {
        throw RepriseException.refused(
            "%s needs a recording: reprise BAG %1$s"
                .formatted(resim.verify ? "--verify" : "--debug"));
      }
      return resim.run(bag, List.of());
    }
    resim.requireOnlyWindowOptions();
    boolean runs = bag != null && resim.workspace.folder != null && second == null;
    // A launch runs from the ROS 2 workspace that is sourced, which has no graphs.
    Path workspace = runs && LaunchRecord.isAt(requireNonNull(bag)) ? null : resim.workspace.folder;
    if (workspace != null) {
      Workspace _ = Workspace.resolve(workspace);
    }
    if (!resim.replay.options(workspace).params().isEmpty()
        && (bag == null || !Recordings.looksLikeRecording(bag))) {
      throw RepriseException.refused(
          "in the window, --param is for one recording: reprise BAG --param NODE.NAME=VALUE");
    }
    Window.open(
        new WindowRequest(
            bag,
            workspace,
            runs,
            second,
            resim.judging.tolerance,
            resim.exact.given,
            resim.replay::options));
    return ExitCode.PASS;
  }
}

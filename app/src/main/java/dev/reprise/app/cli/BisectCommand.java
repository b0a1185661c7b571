package dev.reprise.app.cli;

import static java.util.Objects.requireNonNull;

import dev.reprise.app.terminal.Terminal;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.text.Shell;
import dev.reprise.engine.candidate.ros2.LaunchFile;
import dev.reprise.engine.candidate.ros2.launch.LaunchRecord;
import dev.reprise.engine.check.Check;
import dev.reprise.engine.check.CheckOptions;
import dev.reprise.engine.check.bisect.Bisect;
import dev.reprise.engine.check.bisect.Bisection;
import dev.reprise.engine.check.bisect.Trial;
import dev.reprise.engine.check.revision.Revisions;
import dev.reprise.engine.recording.delivery.DeliveryLog;
import dev.reprise.engine.recording.trace.ReplayGrade;
import dev.reprise.engine.runtime.link.RunPlan;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.open.Recordings;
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
    name = "bisect",
    sortOptions = false,
    description = {
      "Find the first commit at which a recording fails. Prints its hash, and then its verdict.",
      "Commits are checked out and built in a temporary folder, so your own files stay as they are."
    },
    footer = {"", "Exit: 0 found, 2 no single commit can be blamed."})
final class BisectCommand implements Callable<ExitCode> {
  @Parameters(
      index = "0",
      paramLabel = "BAG",
      description = "A graph's or a launch's recording, or a delivery log.")
  @Nullable Path bag;

  @Parameters(
      index = "1..*",
      paramLabel = "LAUNCH",
      description = "What follows `ros2 launch`, if the recording cannot name it.")
  List<String> launch = new ArrayList<>();

  @Option(
      names = "--good",
      paramLabel = "REV",
      description = "A commit that passes. Default: the one that BAG was recorded at.")
  @Nullable String good;

  @Option(names = "--bad", paramLabel = "REV", description = "A commit that fails. Default: HEAD.")
  String bad = "HEAD";

  @Mixin BuildOption build = new BuildOption();
  @Mixin WorkspaceOption workspace = new WorkspaceOption();

  @Option(
      names = "--tolerance",
      paramLabel = "FILE",
      description = "Judge every commit by this file, as it is today.")
  @Nullable Path tolerance;

  @Mixin ExactOption exact = new ExactOption();

  @Option(
      names = {"-u", "--duration"},
      paramLabel = "S",
      converter = SecondsConverter.class,
      description = "Replay only the first S seconds.")
  long durationNs = RunPlan.UNLIMITED;

  @Mixin ReplayFlags replay = new ReplayFlags();

  /** Set in the Reprise that replays in one commit's folder and environment. */
  @Option(names = "--trials-file", hidden = true)
  @Nullable Path trialsFile;

  @Option(names = "--trials", hidden = true)
  int trials = 1;

  @Override
  public ExitCode call() {
    Path recording = requireNonNull(bag);
    CheckOptions options =
        replay
            .options(workspace.folder, List.of(), durationNs)
            .withFiles(exact.toleranceFor(recording, tolerance), null);
    if (trialsFile != null) {
      Check check =
          launch.isEmpty()
              ? Check.of(recording, options)
              : Check.ofLaunch(recording, LaunchFile.parse(launch), options);
      Trial.write(check, trials, trialsFile, Terminal.cancellableControl());
      return ExitCode.PASS;
    }
    Workspace nodes;
    try (Recording file = Recordings.open(recording)) {
      if (!launch.isEmpty() && !LaunchRecord.isIn(file)) {
        throw RepriseException.refused(
            "`bisect` takes one recording. Name the commits with --good REV and --bad REV");
      }
      if (!ReplayGrade.hasTrace(file.info())
          && !DeliveryLog.is(file)
          && !LaunchRecord.isIn(file)
          && file.info().damage() == null) {
        throw RepriseException.refused(
            """
            %s is a plain bag, with no outputs to judge a commit by. Record them at a commit that passes, and bisect that recording:
              reprise graph diff NAME --input %s --base REV --record-out run.mcap
              reprise bisect run.base.mcap --good REV\
            """
                .formatted(recording, Shell.operand(recording)));
      }
      nodes = DeliveryLog.is(file) || LaunchRecord.isIn(file) ? null : workspace.resolve();
    }
    Revisions revisions = build.revisions(nodes);

    Bisection.Found found =
        new Bisect(recording, nodes, launch, options, revisions, Terminal.cancellableControl())
            .run(good, bad);
    List<String> suspects = found.commits().stream().map(revisions.repository()::describe).toList();
    found.commits().forEach(Terminal::data);
    Terminal.data(
        (suspects.size() == 1
                ? "first commit that fails: "
                : "first commit that is known to fail: ")
            + suspects.getFirst());
    found.notes().forEach(note -> Terminal.data("NOTE: " + note));
    found.trial().lines().forEach(Terminal::data);
    if (suspects.size() > 1) {
      throw RepriseException.refused(
          "the answer is a range, since the commits just before it were skipped. Any of these "
              + suspects.size()
              + " may be the cause:\n"
              + String.join("\n", suspects));
    }
    return ExitCode.PASS;
  }
}

package dev.reprise.app.cli;

import dev.reprise.app.terminal.Terminal;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.check.BagRun;
import dev.reprise.engine.check.revision.Base;
import dev.reprise.engine.check.suite.Merge;
import dev.reprise.engine.check.suite.PlainBags;
import dev.reprise.engine.check.suite.Shard;
import dev.reprise.engine.check.suite.Suite;
import java.nio.file.Files;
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
    name = "suite",
    sortOptions = false,
    customSynopsis = {
      "reprise suite FOLDER [--shard I/N] [OPTIONS]",
      "       reprise suite FOLDER --base REV [--graph NAME | --ros2 COMMAND] [OPTIONS]",
      "       reprise suite --merge REPORT... [--report FILE] [--html FILE] ..."
    },
    description = {
      "Verify every recording in a folder, and exit with the gravest code.",
      "NAME.mcap is judged by NAME.tolerance.yaml, else by --tolerance, else by the nearest"
          + " tolerance.yaml."
    })
final class SuiteCommand implements Callable<ExitCode>, Judging {
  @Parameters(
      arity = "1..*",
      paramLabel = "FOLDER",
      description = "Searched with all its subfolders. With --merge, the shards' JSON reports.")
  List<Path> paths = new ArrayList<>();

  @Option(
      names = "--shard",
      paramLabel = "I/N",
      description = "Verify only part I, from 1, of N parts of about equal size.")
  @Nullable String shard;

  @Option(names = "--merge", description = "Join the shards' reports, and fail if one is missing.")
  boolean merge;

  @Option(
      names = {"-j", "--jobs"},
      paramLabel = "N",
      description = "Verify N recordings at a time. Default: one for each processor.")
  @Nullable Integer jobs;

  @Option(
      names = "--record-out",
      paramLabel = "DIR",
      description = "Keep the re-executed run of each recording that fails.")
  @Nullable Path recordOut;

  @Option(
      names = "--coverage",
      paramLabel = "DIR",
      description =
          "Write the nodes' coverage reports there, and name the changed lines that no recording"
              + " executed.")
  @Nullable Path coverage;

  @Mixin BaseOptions base = new BaseOptions();

  @Option(
      names = "--graph",
      paramLabel = "NAME",
      description =
          "With --base: run this graph on each plain bag. Default: each graph whose inputs it has.")
  List<String> graphs = new ArrayList<>();

  @Option(
      names = "--ros2",
      paramLabel = "'launch|run ...'",
      description =
          "With --base: run this ROS 2 launch or process on each, such as 'launch --skip rviz2"
              + " PACKAGE FILE'.")
  @Nullable String ros2;

  @Mixin JudgingOptions judging = new JudgingOptions();
  @Mixin WorkspaceOption workspace = new WorkspaceOption();
  @Mixin ReplayFlags replay = new ReplayFlags();

  @Override
  public JudgingOptions judgingOptions() {
    return judging;
  }

  @Override
  public ExitCode call() {
    if (!base.given() && (ros2 != null || !graphs.isEmpty())) {
      throw RepriseException.refused("--graph and --ros2 need --base REV");
    }
    if (merge) {
      if (Stream.of(base.revision, shard, jobs, recordOut, judging.tolerance, workspace.folder)
              .anyMatch(Objects::nonNull)
          || replay.anyGiven()) {
        throw RepriseException.refused(
            "--merge runs nothing, so it takes only the reports to read and to write");
      }
      if (coverage != null) {
        throw RepriseException.refused(
            "--merge has no sources to report on. Give --coverage to each shard, and the merge"
                + " names the changed lines that none executed");
      }
      if (judging.csv != null) {
        throw RepriseException.refused(
            "the shards' reports do not hold every difference, so --merge has no --csv. Give --csv"
                + " to each shard");
      }
      return judging.deliver(Merge.of(paths));
    }
    if (paths.size() > 1) {
      throw RepriseException.refused(
          "`suite` takes one folder and finds the recordings in it; to join the reports of shards,"
              + " add --merge");
    }
    if (jobs != null && jobs < 1) {
      throw RepriseException.refused("--jobs must be 1 or more");
    }
    if (!Files.exists(paths.getFirst())) {
      throw RepriseException.refused("there is no folder " + paths.getFirst());
    }
    RunControl control = Terminal.cancellableControl();
    List<BagRun> runs = runs();
    try (Base revision =
        base.given() ? base.open(ros2 == null ? workspace.resolve() : null, control) : null) {
      return judging.deliver(
          suite(revision == null ? null : new PlainBags(revision, runs)).run(control));
    }
  }

  private List<BagRun> runs() {
    if (ros2 != null && !graphs.isEmpty()) {
      throw RepriseException.refused("a suite runs either --graph or --ros2 on its bags");
    }
    return ros2 != null
        ? List.of(Ros2Words.parse(ros2))
        : graphs.stream()
            .map(GraphCommand::graphName)
            .distinct()
            .<BagRun>map(name -> new BagRun.OfGraph(name, 0))
            .toList();
  }

  private Suite suite(@Nullable PlainBags plainBags) {
    return new Suite(
        paths.getFirst(),
        replay
            .options(workspace.folder)
            .withFiles(judging.tolerance, recordOut)
            .withDetail(judging.detail()),
        shard == null ? Shard.WHOLE : Shard.parse(shard),
        jobs == null ? Runtime.getRuntime().availableProcessors() : jobs,
        judging.anyReport(),
        plainBags,
        coverage);
  }
}

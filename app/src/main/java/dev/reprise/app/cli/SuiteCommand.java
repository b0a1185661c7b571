package dev.reprise.app.cli;

import dev.reprise.app.terminal.Terminal;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.check.suite.Merge;
import dev.reprise.engine.check.suite.Shard;
import dev.reprise.engine.check.suite.Suite;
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

  @Mixin JudgingOptions judging = new JudgingOptions();
  @Mixin WorkspaceOption workspace = new WorkspaceOption();
  @Mixin ReplayFlags replay = new ReplayFlags();

  @Override
  public JudgingOptions judgingOptions() {
    return judging;
  }

  @Override
  public ExitCode call() {
    if (merge) {
      if (Stream.of(shard, jobs, recordOut, judging.tolerance, workspace.folder)
              .anyMatch(Objects::nonNull)
          || replay.anyGiven()) {
        throw RepriseException.refused(
            "--merge runs nothing, so it takes only the reports to read and to write");
      }
      if (judging.wantsRows()) {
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
    Suite suite =
        new Suite(
            paths.getFirst(),
            replay
                .options(workspace.folder)
                .withFiles(judging.tolerance, recordOut)
                .withRows(judging.wantsRows()),
            shard == null ? Shard.WHOLE : Shard.parse(shard),
            jobs == null ? Runtime.getRuntime().availableProcessors() : jobs,
            judging.anyReport());
    return judging.deliver(suite.run(Terminal.cancellableControl()));
  }
}

package dev.reprise.app.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.reprise.app.terminal.Terminal;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.check.Check;
import dev.reprise.engine.check.CheckOptions;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "diff",
    sortOptions = false,
    description = "Judge one recording against another, field by field.")
final class BagDiffCommand implements Callable<ExitCode>, Judging {
  @Parameters(index = "0", paramLabel = "BASELINE", description = "The run known to be good.")
  @Nullable Path baseline;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "CANDIDATE",
      description = "The run to judge. Leave it out to compare two topics of BASELINE with --map.")
  @Nullable Path candidate;

  @Mixin DiffOptions options = new DiffOptions();
  @Mixin JudgingOptions judging = new JudgingOptions();
  @Mixin WorkspaceOption workspace = new WorkspaceOption();

  @Override
  public ExitCode call() {
    DiffRequest request =
        options.request(requireNonNull(baseline), requireNonNullElse(candidate, baseline));
    if (candidate == null && request.renames().isEmpty()) {
      throw RepriseException.refused(
          "`bag diff` needs a CANDIDATE, or --map TOPIC=OTHER to compare two topics of one"
              + " recording");
    }
    return judge(request, judging, workspace);
  }

  static ExitCode judge(DiffRequest request, JudgingOptions judging, WorkspaceOption workspace) {
    return judging.deliver(
        Check.of(
                request,
                CheckOptions.of(workspace.folder, judging.tolerance).withDetail(judging.detail()))
            .run(Terminal.cancellableControl()));
  }

  @Override
  public JudgingOptions judgingOptions() {
    return judging;
  }
}

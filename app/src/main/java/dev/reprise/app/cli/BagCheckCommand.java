package dev.reprise.app.cli;

import static java.util.Objects.requireNonNull;

import dev.reprise.app.terminal.Terminal;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.check.Check;
import dev.reprise.engine.check.CheckOptions;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "check",
    sortOptions = false,
    description = "Judge one recording by the `checks` of a tolerance file, with no baseline.")
final class BagCheckCommand implements Callable<ExitCode>, Judging {
  @Parameters(index = "0", paramLabel = "BAG", description = "The run to judge.")
  @Nullable Path bag;

  @Mixin JudgingOptions judging = new JudgingOptions();
  @Mixin WorkspaceOption workspace = new WorkspaceOption();

  @Override
  public ExitCode call() {
    if (judging.tolerance == null) {
      throw RepriseException.refused("`bag check` needs --tolerance FILE, a file with `checks`");
    }
    return judging.deliver(
        Check.ofRecording(requireNonNull(bag), CheckOptions.of(workspace.folder, judging.tolerance))
            .run(Terminal.cancellableControl()));
  }

  @Override
  public JudgingOptions judgingOptions() {
    return judging;
  }
}

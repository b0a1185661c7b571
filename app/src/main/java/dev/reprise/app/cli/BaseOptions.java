package dev.reprise.app.cli;

import static java.util.Objects.requireNonNull;

import dev.reprise.app.terminal.Terminal;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.files.ReplayOutput;
import dev.reprise.engine.check.BagRun;
import dev.reprise.engine.check.BaseCheck;
import dev.reprise.engine.check.CheckOptions;
import dev.reprise.engine.check.revision.Base;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.mcap.container.open.Recordings;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Judging against another revision, with no stored baseline. */
final class BaseOptions {
  @Option(
      names = "--base",
      paramLabel = "REV",
      description =
          "Judge today's code against this git revision's, both run on the same plain bag."
              + " `main...` is where this branch left main.")
  @Nullable String revision;

  @Mixin BuildOption build = new BuildOption();

  boolean given() {
    if (revision == null && build.command != null) {
      throw RepriseException.refused("--build needs --base REV");
    }
    return revision != null;
  }

  /**
   * @param workspace null for ROS 2
   */
  Base open(@Nullable Workspace workspace, RunControl control) {
    return Base.of(build.revisions(workspace), requireNonNull(revision), control);
  }

  /** Runs the check of one bag, and delivers its result. */
  ExitCode judge(Path bag, BagRun run, CheckOptions options, JudgingOptions judging) {
    // A mistyped bag is named before a long build.
    Recordings.open(bag).close();
    RunControl control = Terminal.cancellableControl();
    try (Base base =
            open(
                run instanceof BagRun.OfGraph ? Workspace.resolve(options.workspace()) : null,
                control);
        BaseCheck check = new BaseCheck(bag, run, base, options.withDetail(judging.detail()))) {
      return judging.deliver(
          ReplayOutput.replacing(options.recordOut(), bag, () -> check.run(control)));
    }
  }
}

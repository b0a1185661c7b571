package dev.reprise.app.cli;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.check.CheckOptions;
import dev.reprise.engine.compare.judge.Detail;
import dev.reprise.engine.runtime.link.RunPlan;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** How each recording is replayed, by one command or in a suite. */
final class ReplayFlags {
  @Mixin NodeTimeoutOption nodeTimeout = new NodeTimeoutOption();
  @Mixin ProcessFlags process = new ProcessFlags();
  @Mixin ParamOption params = new ParamOption();

  @Option(
      names = "--strict-state",
      description =
          "For a graph's recording that starts in the middle of a run: exit 2 unless every replayed"
              + " node's state is restored.")
  boolean strictState;

  @Option(
      names = "--repeat",
      paramLabel = "N",
      description = "Replay N times, judge each, and tell a flaky node from a changed one.")
  int replays = 1;

  boolean anyGiven() {
    return replays != 1
        || strictState
        || process.anyGiven()
        || !params.typed.isEmpty()
        || nodeTimeout.givenNs != null;
  }

  /** For every node and every step. */
  CheckOptions options(@Nullable Path workspace) {
    return options(workspace, List.of(), RunPlan.UNLIMITED);
  }

  CheckOptions options(@Nullable Path workspace, List<String> nodes, long durationNs) {
    if (replays < 1) {
      throw RepriseException.refused("--repeat must be 1 or more");
    }
    return new CheckOptions(
        workspace,
        null,
        nodes,
        durationNs,
        nodeTimeout.timeoutNs(),
        replays,
        strictState,
        process.options(),
        null,
        params.overrides(),
        Detail.CURVES);
  }
}

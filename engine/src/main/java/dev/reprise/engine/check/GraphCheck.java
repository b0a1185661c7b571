package dev.reprise.engine.check;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.candidate.graph.Preflight;
import dev.reprise.engine.candidate.graph.Resim;
import dev.reprise.engine.candidate.graph.StoredReplay;
import dev.reprise.engine.compare.judge.ComparisonSource;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.report.Provenance;
import dev.reprise.engine.runtime.NodeJvms;
import dev.reprise.engine.runtime.link.RunPlan;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.open.Recordings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A recorded graph, replayed by the workspace's nodes. */
public final class GraphCheck extends Check {
  GraphCheck(Path baseline, CheckOptions options) {
    super(baseline, options);
  }

  @Override
  Verdict writeBaseline(Path newBaseline, RunControl control) {
    Verdict verdict = Resim.accept(options.resim(baseline, newBaseline), control);
    if (verdict.exitCode() == ExitCode.NODE_FAILED) {
      throw new RepriseException(
          ExitCode.NODE_FAILED,
          "no baseline was written: " + verdict.subject().nodeFailures().getFirst().describe());
    }
    return verdict;
  }

  @Override
  public Provenance provenance(List<String> output) {
    return new CommandLines(baseline, options).ofGraph(output);
  }

  @Override
  public void prepare() {
    if (sharedJvms != null) {
      prepare(sharedJvms);
    }
  }

  /** The folder of a node's type in today's graph. */
  public Optional<Path> folderOf(String nodeId) {
    Workspace workspace = Workspace.resolve(options.workspace());
    try (Recording recording = Recordings.open(baseline)) {
      return workspace.graph(Preflight.replayable(recording).graph().name()).nodes().stream()
          .filter(node -> node.id().equals(nodeId))
          .findFirst()
          .map(node -> workspace.root().resolve("nodes").resolve(node.type()));
    }
  }

  private void prepare(NodeJvms jvms) {
    options
        .findWorkspace()
        .filter(found -> Files.isDirectory(found.root()))
        .ifPresent(jvms::prepare);
  }

  @Override
  Resim open(@Nullable Path replayFile, RunControl control) {
    return Resim.open(options.resim(baseline, replayFile), control)
        .withStrictState(options.strictState())
        .reportingTo(suite)
        .in(sharedJvms == null ? NodeJvms.fresh() : sharedJvms);
  }

  @Override
  ComparisonSource reopen(Path replayFile, RunControl control) {
    return StoredReplay.open(
            baseline, replayFile, options.durationNs() != RunPlan.UNLIMITED, control)
        .madeWith(options.params());
  }

  /** The nodes' JVM starts while the recording is opened and the nodes are built. */
  @Override
  Verdict judgeOnce(@Nullable Path replayFile, RunControl control) {
    try (NodeJvms own = NodeJvms.fresh()) {
      // A test of determinism must see what differs from one JVM to the next.
      NodeJvms jvms = sharedJvms == null || options.replays() > 1 ? own : sharedJvms;
      if (control.breakpoint() == null) {
        prepare(jvms);
      }
      try (Resim resim = open(replayFile, control)) {
        return resim.in(jvms).judgeBy(options.tolerance(), options.detail());
      }
    }
  }
}

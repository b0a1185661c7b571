package dev.reprise.engine.candidate.graph;

import dev.reprise.engine.runtime.link.RunPlan;
import dev.reprise.engine.workspace.graph.ParamOverride;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to re-execute.
 *
 * @param workspace null for the nearest one
 * @param nodes the ids to re-execute; empty for all
 * @param recordOut where to write the re-executed run, if anywhere
 */
public record ResimRequest(
    Path recording,
    @Nullable Path workspace,
    List<String> nodes,
    long durationNs,
    long nodeTimeoutNs,
    @Nullable Path recordOut,
    List<ParamOverride> params) {

  /** With the workspace's own parameters. */
  public ResimRequest(
      Path recording,
      @Nullable Path workspace,
      List<String> nodes,
      long durationNs,
      long nodeTimeoutNs,
      @Nullable Path recordOut) {
    this(recording, workspace, nodes, durationNs, nodeTimeoutNs, recordOut, List.of());
  }

  /** Every node and every step. */
  public static ResimRequest whole(
      Path recording, @Nullable Path workspace, @Nullable Path recordOut) {
    return new ResimRequest(
        recording,
        workspace,
        List.of(),
        RunPlan.UNLIMITED,
        RunPlan.DEFAULT_NODE_TIMEOUT_NS,
        recordOut);
  }
}

package dev.reprise.engine.check;

import dev.reprise.engine.candidate.graph.ResimRequest;
import dev.reprise.engine.candidate.ros2.ProcessOptions;
import dev.reprise.engine.compare.judge.Detail;
import dev.reprise.engine.runtime.link.RunPlan;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.engine.workspace.graph.ParamOverride;
import dev.reprise.mcap.schema.TypeCatalog;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How a check is run and judged. A kind of check ignores the options that are about another kind's
 * nodes, since a suite gives the same ones to all its recordings.
 *
 * @param workspace null for the nearest one
 * @param tolerance null to judge exactly
 * @param nodes the ids to replay; empty for all
 * @param replays how often to replay
 * @param strictState whether to refuse a replay in which a node starts afresh in mid-run
 * @param recordOut where to keep the replay, if anywhere
 * @param params values that nodes get in place of their own. One that no node reads is refused
 */
public record CheckOptions(
    @Nullable Path workspace,
    @Nullable Path tolerance,
    List<String> nodes,
    long durationNs,
    long nodeTimeoutNs,
    int replays,
    boolean strictState,
    ProcessOptions process,
    @Nullable Path recordOut,
    List<ParamOverride> params,
    Detail detail) {
  /** Every node and every step, once. */
  public static CheckOptions of(@Nullable Path workspace, @Nullable Path tolerance) {
    return new CheckOptions(
        workspace,
        tolerance,
        List.of(),
        RunPlan.UNLIMITED,
        RunPlan.DEFAULT_NODE_TIMEOUT_NS,
        1,
        false,
        ProcessOptions.DEFAULT,
        null,
        List.of(),
        Detail.CURVES);
  }

  public CheckOptions withFiles(@Nullable Path toleranceFile, @Nullable Path replayFile) {
    return new CheckOptions(
        workspace,
        toleranceFile,
        nodes,
        durationNs,
        nodeTimeoutNs,
        replays,
        strictState,
        process,
        replayFile,
        params,
        detail);
  }

  public CheckOptions withReplays(int count) {
    return new CheckOptions(
        workspace,
        tolerance,
        nodes,
        durationNs,
        nodeTimeoutNs,
        count,
        strictState,
        process,
        recordOut,
        params,
        detail);
  }

  public CheckOptions withParams(List<ParamOverride> overrides) {
    return new CheckOptions(
        workspace,
        tolerance,
        nodes,
        durationNs,
        nodeTimeoutNs,
        replays,
        strictState,
        process,
        recordOut,
        overrides,
        detail);
  }

  public CheckOptions withDetail(Detail keep) {
    return new CheckOptions(
        workspace,
        tolerance,
        nodes,
        durationNs,
        nodeTimeoutNs,
        replays,
        strictState,
        process,
        recordOut,
        params,
        keep);
  }

  public CheckOptions withNodeTimeout(long timeoutNs) {
    return new CheckOptions(
        workspace,
        tolerance,
        nodes,
        durationNs,
        timeoutNs,
        replays,
        strictState,
        process,
        recordOut,
        params,
        detail);
  }

  /** It is not validated, so that a fault of the recording can be named first. */
  public Optional<Workspace> findWorkspace() {
    return workspace == null
        ? Workspace.nearest(Path.of(""))
        : Optional.of(new Workspace(workspace.toAbsolutePath().normalize()));
  }

  /** For recordings that do not hold their own definitions. */
  public TypeCatalog types() {
    return Workspace.types(
        workspace == null ? findWorkspace().orElse(null) : Workspace.resolve(workspace));
  }

  ResimRequest resim(Path recording, @Nullable Path replayFile) {
    return new ResimRequest(
        recording, workspace, nodes, durationNs, nodeTimeoutNs, replayFile, params);
  }
}

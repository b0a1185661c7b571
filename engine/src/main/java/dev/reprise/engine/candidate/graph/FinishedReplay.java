package dev.reprise.engine.candidate.graph;

import dev.reprise.engine.recording.trace.ReplayedNode;
import dev.reprise.engine.runtime.link.RunPlan;
import dev.reprise.engine.workspace.build.NodeCode;
import dev.reprise.engine.workspace.git.Revision;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a replay ran, where no node failed.
 *
 * @param plan runs it again, for as long as its check is open
 * @param recordedAt null if the recording names no commit
 * @param code by node type
 */
public record FinishedReplay(
    RunPlan plan,
    @Nullable Revision recordedAt,
    List<ReplayedNode> nodes,
    Map<String, NodeCode> code) {}

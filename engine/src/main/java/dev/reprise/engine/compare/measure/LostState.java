package dev.reprise.engine.compare.measure;

import dev.reprise.engine.compare.verdict.ScheduleDivergence;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The nodes that a replay from the middle of a run started afresh.
 *
 * @param nodes their ids
 * @param schedules the first difference of the whole schedule, and of each node's, earliest first
 * @param failedWhenRecorded the id of the node whose failure ended the recorded run, if one did
 */
public record LostState(
    List<String> nodes, List<ScheduleDivergence> schedules, @Nullable String failedWhenRecorded) {
  public static final LostState NONE = new LostState(List.of(), List.of(), null);
}

package dev.reprise.engine.candidate.graph;

import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.compare.Comparison;
import dev.reprise.engine.compare.TraceComparison;
import dev.reprise.engine.compare.measure.LostState;
import dev.reprise.engine.compare.measure.Totals;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.verdict.ScheduleDivergence;
import dev.reprise.engine.recording.trace.MissedFire;
import dev.reprise.engine.recording.trace.RecordedFailure;
import dev.reprise.engine.recording.trace.TraceNames;
import dev.reprise.engine.recording.trace.TraceRecord;
import dev.reprise.engine.workspace.graph.Graph;
import dev.reprise.mcap.container.Recording;
import java.util.List;

/** Compares a replay's trace with its recording's, whether the replay is running or stored. */
final class ReplayedTrace {
  private final Recording baseline;
  private final List<String> lostNodes;
  private final TraceComparison traces;
  private List<ScheduleDivergence> schedules = List.of();

  /**
   * @param startedAfresh the ids of the nodes that resumed with no state. One that the recording
   *     lacks had none to lose
   */
  ReplayedTrace(
      Recording baseline, Graph recorded, TraceNames replayed, List<String> startedAfresh) {
    this.baseline = baseline;
    lostNodes = startedAfresh.stream().filter(recorded.nodeIds()::contains).toList();
    TraceComparison whole = new TraceComparison(TraceNames.read(baseline), replayed);
    traces = lostNodes.isEmpty() ? whole : whole.alsoByNode();
  }

  void add(Side side, TraceRecord record) {
    traces.add(side, record);
  }

  /**
   * Call it once.
   *
   * @param whole whether all of the baseline's steps were compared
   */
  Totals totals(Comparison.Result result, List<MissedFire> missed, boolean whole) {
    schedules = traces.schedules(result.cutStep(), missed);
    return new Totals(
        result.topics(),
        result.steps(),
        schedules.isEmpty() ? null : schedules.getFirst(),
        traces.readLog(result.cutStep(), whole));
  }

  /** Call it after {@link #totals}. */
  LostState lostState() {
    return lostNodes.isEmpty()
        ? LostState.NONE
        : new LostState(
            lostNodes,
            schedules,
            RecordedFailure.read(baseline).map(NodeFailure::nodeId).orElse(null));
  }
}

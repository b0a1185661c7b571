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
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compares a replay's trace with its recording's, whether the replay is running or stored. */
final class ReplayedTrace {
  private final Recording baseline;
  private final List<String> lostNodes;
  private final TraceComparison traces;
  private final TraceNames recordedNames;
  private final TraceNames replayedNames;
  private final BitSet firedThen = new BitSet();
  private final BitSet firedNow = new BitSet();
  private List<ScheduleDivergence> schedules = List.of();

  /**
   * @param startedAfresh the ids of the nodes that resumed with no state. One that the recording
   *     lacks had none to lose
   */
  ReplayedTrace(
      Recording baseline, Graph recorded, TraceNames replayed, List<String> startedAfresh) {
    this.baseline = baseline;
    lostNodes = startedAfresh.stream().filter(recorded.nodeIds()::contains).toList();
    recordedNames = TraceNames.read(baseline);
    replayedNames = replayed;
    TraceComparison whole = new TraceComparison(recordedNames, replayed);
    traces = lostNodes.isEmpty() ? whole : whole.alsoByNode();
  }

  void add(Side side, TraceRecord record) {
    traces.add(side, record);
    if (record instanceof TraceRecord.Fire fire
        && (side == Side.BASELINE ? recordedNames : replayedNames).hasNode(0, fire.node())) {
      (side == Side.BASELINE ? firedThen : firedNow).set(fire.node());
    }
  }

  /** The ids of the nodes that fired in either run. One that fires no more is a divergence. */
  Set<String> fired() {
    return Stream.concat(
            firedThen.stream().mapToObj(node -> recordedNames.node(0, node)),
            firedNow.stream().mapToObj(node -> replayedNames.node(0, node)))
        .collect(Collectors.toSet());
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

package dev.reprise.engine.candidate.graph;

import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.compare.Comparison;
import dev.reprise.engine.compare.ComparisonPlan;
import dev.reprise.engine.compare.Run;
import dev.reprise.engine.compare.TraceComparison;
import dev.reprise.engine.compare.judge.Judge;
import dev.reprise.engine.compare.judge.Strictness;
import dev.reprise.engine.compare.measure.MeasureOptions;
import dev.reprise.engine.compare.measure.Measured;
import dev.reprise.engine.compare.measure.Totals;
import dev.reprise.engine.compare.tolerance.Tolerances;
import dev.reprise.engine.compare.verdict.Subject;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.recording.WatchedFrames;
import dev.reprise.engine.recording.trace.RunManifest;
import dev.reprise.engine.recording.trace.TraceNames;
import dev.reprise.engine.workspace.graph.Graph;
import dev.reprise.engine.workspace.graph.Wiring;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.open.Recordings;
import dev.reprise.mcap.encoding.Decoders;
import dev.reprise.mcap.schema.TypeCatalog;
import java.nio.file.Path;
import java.util.List;

/** A run that Reprise recorded, as one side of a comparison. */
final class StoredRun {
  private StoredRun() {}

  static Run of(Recording stored, FrameCursor frames, Graph graph, boolean cutShort) {
    return new Run(
        stored.info().channels(),
        frames,
        Decoders.of(stored, TypeCatalog.builtIn())::forChannel,
        TraceNames.read(stored),
        graph.producers(),
        () -> cutShort);
  }

  /** Judges one finished replay exactly against another. */
  static Verdict compare(Path first, Path later, Subject subject, RunControl control) {
    try (Recording one = Recordings.open(first);
        Recording other = Recordings.open(later);
        FrameCursor oneFrames = new WatchedFrames(one, control, true);
        FrameCursor otherFrames = new WatchedFrames(other, control, false)) {
      Wiring wiring = RunManifest.read(other).orElseThrow().wiring();
      Graph graph = wiring.graph();
      Judge judge = new Judge(Strictness.EXACT, Tolerances.NONE);
      TraceComparison traces = new TraceComparison(TraceNames.read(one), TraceNames.read(other));
      Comparison.Result result =
          Comparison.run(
              of(one, oneFrames, graph, false),
              of(other, otherFrames, graph, false),
              ComparisonPlan.exact(List.copyOf(graph.producers().keySet()), graph),
              Tolerances.NONE,
              judge,
              traces::add);
      Totals totals =
          new Totals(
              result.topics(),
              result.steps(),
              traces.schedule(result.cutStep()),
              traces.readLog(result.cutStep(), true));
      return judge.verdict(new Measured(subject, totals, wiring, MeasureOptions.EVERY_BYTE));
    }
  }
}

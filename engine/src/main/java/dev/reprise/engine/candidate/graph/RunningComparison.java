package dev.reprise.engine.candidate.graph;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.compare.Comparison;
import dev.reprise.engine.compare.ComparisonPlan;
import dev.reprise.engine.compare.Run;
import dev.reprise.engine.compare.measure.Observation;
import dev.reprise.engine.compare.measure.Probes;
import dev.reprise.engine.compare.measure.Totals;
import dev.reprise.engine.recording.trace.TraceNames;
import dev.reprise.engine.recording.trace.TraceRecord;
import dev.reprise.engine.runtime.GraphProcess;
import dev.reprise.engine.runtime.link.ChannelSpec;
import dev.reprise.engine.runtime.link.HostEvent;
import dev.reprise.engine.workspace.graph.Graph;
import dev.reprise.engine.workspace.graph.Wiring;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.encoding.Decoding;
import java.util.List;
import java.util.function.Consumer;

/** Compares a recording with a replay of it that has started, as the replay's frames come. */
final class RunningComparison {
  private final Recording recording;
  private final Graph recorded;
  private final GraphProcess process;
  private final HostEvent.Started started;
  private final boolean retimed;
  private final TraceNames replayedNames;
  private final ReplayedTrace traces;

  /**
   * @param retimed whether the replay has other steps than the recording
   */
  RunningComparison(Recording recording, Graph recorded, GraphProcess process, boolean retimed) {
    this.recording = recording;
    this.recorded = recorded;
    this.process = process;
    this.retimed = retimed;
    started = process.started().orElseThrow();
    replayedNames = TraceNames.of(started.manifest().wiring());
    HostEvent.Resumed resumed = started.resumed();
    traces =
        new ReplayedTrace(
            recording,
            recorded,
            replayedNames,
            resumed == null || retimed ? List.of() : resumed.notRestored());
  }

  ReplayedTrace traces() {
    return traces;
  }

  /** Reads both runs to their ends. */
  Totals run(
      BaselineFrames frames,
      FrameCursor replayed,
      List<String> topics,
      Probes probes,
      Consumer<Observation> sink) {
    Wiring wiring = started.manifest().wiring();
    List<Decoding> decodings = started.channels().stream().map(ChannelSpec::decoding).toList();
    Run candidate =
        new Run(
            process.channels(),
            replayed,
            channel -> decodings.get(channel.index()),
            replayedNames,
            wiring.graph().producers(),
            () -> process.failure().isPresent());
    Comparison.Result result =
        Comparison.run(
            StoredReplay.side(recording, frames, recorded, false),
            candidate,
            ComparisonPlan.exact(topics, wiring.graph()),
            probes,
            sink,
            (side, record) -> {
              // Reads are compared step by step, which means nothing on other steps.
              if (!(retimed && record instanceof TraceRecord.Read)) {
                traces.add(side, record);
              }
            });
    return traces.totals(
        result, process.missedFires(), frames.isWhole() && process.failure().isEmpty());
  }

  /**
   * A note on why the replay ended early, if it did.
   *
   * @param limit what limited the baseline's frames, if they are not whole
   */
  List<String> ending(BaselineFrames frames, Totals totals, String limit) {
    String steps = totals.steps() + " of " + frames.steps() + " step(s); the rest was not compared";
    if (process.failure().isPresent()) {
      return List.of("the replay ended at the failure, after beginning " + steps);
    }
    if (!retimed && totals.steps() != frames.stepsGiven()) {
      throw new RepriseException(
          ExitCode.INTERNAL_ERROR,
          "the replay ended after " + totals.steps() + " of " + frames.stepsGiven() + " step(s)");
    }
    return frames.isWhole() ? List.of() : List.of(limit + " ended the replay after " + steps);
  }
}

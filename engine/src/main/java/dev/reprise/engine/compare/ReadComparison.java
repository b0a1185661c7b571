package dev.reprise.engine.compare;

import static java.util.stream.Collectors.joining;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.verdict.ReadLog;
import dev.reprise.engine.recording.trace.TraceNames;
import dev.reprise.engine.recording.trace.TraceRecord;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Compares, step by step, what each input was served in two runs. */
final class ReadComparison {
  /** One input of one node. Each has a single instance, so they compare by identity. */
  private static final class Edge {
    final String node;
    final String input;
    boolean compared;

    Edge(String node, String input) {
      this.node = node;
      this.input = input;
    }
  }

  private record Read(Edge edge, int outcome, long sequence, int popped, int repeats) {
    String describe() {
      if (sequence < TraceRecord.Read.NO_FRAME) {
        return "a frame from before the checkpoint";
      }
      return switch (outcome) {
        case TraceRecord.Read.SERVED ->
            "frame " + sequence + (popped > 1 ? " (skipping " + (popped - 1) + ")" : "");
        case TraceRecord.Read.HELD -> "frame " + sequence + " again";
        case TraceRecord.Read.NONE -> "no frame";
        case TraceRecord.Read.DRAINED_BATCH -> popped + " frame(s) up to frame " + sequence;
        case TraceRecord.Read.BATCH_FRAME -> "frame " + sequence + " of a batch";
        case TraceRecord.Read.DECIMATED -> "a frame that sampling dropped";
        default -> "outcome " + outcome + " at frame " + Long.toUnsignedString(sequence);
      };
    }
  }

  private record StepReads(long step, List<Read> reads) {}

  private final Deque<StepReads> baselineSteps = new ArrayDeque<>();
  private final Deque<StepReads> candidateSteps = new ArrayDeque<>();
  private final Map<List<String>, Edge> edges = new HashMap<>();
  private final InputCache<Edge> baselineEdges;
  private final InputCache<Edge> candidateEdges;
  private final Map<Edge, ReadLog.Edge> diverged = new LinkedHashMap<>();
  private boolean baselineHasReads;
  private long divergingSteps;

  ReadComparison(TraceNames baseline, TraceNames candidate) {
    baselineEdges = edgesOf(baseline);
    candidateEdges = edgesOf(candidate);
  }

  void beginStep(Side side, long step) {
    (side == Side.BASELINE ? baselineSteps : candidateSteps)
        .addLast(new StepReads(step, new ArrayList<>()));
    while (baselineSteps.size() > 1 && candidateSteps.size() > 1) {
      compare(baselineSteps.removeFirst(), candidateSteps.removeFirst());
    }
  }

  void read(Side side, TraceRecord.Read read) {
    baselineHasReads |= side == Side.BASELINE;
    StepReads current = (side == Side.BASELINE ? baselineSteps : candidateSteps).peekLast();
    if (current != null) {
      current
          .reads()
          .add(
              new Read(
                  (side == Side.BASELINE ? baselineEdges : candidateEdges).get(read),
                  read.outcome(),
                  read.sequence(),
                  read.popped(),
                  Math.max(1, read.repeats())));
    }
  }

  /**
   * @param cutStep the step in which the candidate was cut short, which is left out
   * @param wholeBaseline whether all of the baseline's steps were compared
   */
  ReadLog result(long cutStep, boolean wholeBaseline) {
    while (!baselineSteps.isEmpty()
        && !candidateSteps.isEmpty()
        && candidateSteps.getFirst().step() < cutStep) {
      compare(baselineSteps.removeFirst(), candidateSteps.removeFirst());
    }
    int compared = (int) edges.values().stream().filter(edge -> edge.compared).count();
    if (!diverged.isEmpty()) {
      return new ReadLog(
          ReadLog.Status.DIVERGED, compared, divergingSteps, List.copyOf(diverged.values()));
    }
    if (compared > 0) {
      return new ReadLog(ReadLog.Status.VERIFIED_CLEAN, compared, 0, List.of());
    }
    return wholeBaseline && !baselineHasReads
        ? new ReadLog(ReadLog.Status.INERT, 0, 0, List.of())
        : ReadLog.NOT_EXERCISED;
  }

  private void compare(StepReads baseline, StepReads candidate) {
    for (Read read : baseline.reads()) {
      read.edge().compared = true;
    }
    if (baseline.reads().equals(candidate.reads())) {
      return;
    }
    boolean differs = false;
    for (Edge edge :
        Stream.concat(baseline.reads().stream(), candidate.reads().stream())
            .map(Read::edge)
            .distinct()
            .toList()) {
      List<Read> one = on(edge, baseline);
      List<Read> other = on(edge, candidate);
      if (!one.equals(other)) {
        differs = true;
        diverged.computeIfAbsent(
            edge,
            _ ->
                new ReadLog.Edge(
                    edge.node, edge.input, baseline.step(), describe(one), describe(other)));
      }
    }
    divergingSteps += differs ? 1 : 0;
  }

  private InputCache<Edge> edgesOf(TraceNames names) {
    return new InputCache<>(
        read ->
            edges.computeIfAbsent(
                List.of(names.node(read.rank(), read.node()), names.input(read)),
                key -> new Edge(key.getFirst(), key.getLast())));
  }

  private static List<Read> on(Edge edge, StepReads step) {
    return step.reads().stream().filter(read -> read.edge().equals(edge)).toList();
  }

  private static String describe(List<Read> reads) {
    return reads.isEmpty()
        ? "nothing"
        : reads.stream().limit(3).map(Read::describe).collect(joining(", "))
            + (reads.size() > 3 ? " and " + (reads.size() - 3) + " more" : "");
  }
}

package dev.reprise.engine.compare;

import static java.util.stream.Collectors.joining;

import dev.reprise.engine.pair.Side;
import dev.reprise.engine.trace.TraceRecord;
import dev.reprise.engine.verdict.ReadLog;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Compares, step by step, what each input was served in two runs. */
final class ReadComparison {
  private record Edge(String node, String input) {}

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

  private final Deque<StepReads> recorded = new ArrayDeque<>();
  private final Deque<StepReads> replayed = new ArrayDeque<>();
  private final Set<Edge> compared = new HashSet<>();
  private final Map<Edge, ReadLog.Edge> diverged = new LinkedHashMap<>();
  private boolean baselineHasReads;
  private long divergingSteps;

  void beginStep(Side side, long step) {
    (side == Side.BASELINE ? recorded : replayed).addLast(new StepReads(step, new ArrayList<>()));
    while (recorded.size() > 1 && replayed.size() > 1) {
      compare(recorded.removeFirst(), replayed.removeFirst());
    }
  }

  void read(Side side, String node, String input, TraceRecord.Read read) {
    baselineHasReads |= side == Side.BASELINE;
    StepReads current = (side == Side.BASELINE ? recorded : replayed).peekLast();
    if (current != null) {
      current
          .reads()
          .add(
              new Read(
                  new Edge(node, input),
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
    while (!recorded.isEmpty() && !replayed.isEmpty() && replayed.getFirst().step() < cutStep) {
      compare(recorded.removeFirst(), replayed.removeFirst());
    }
    if (!diverged.isEmpty()) {
      return new ReadLog(
          ReadLog.Status.DIVERGED, compared.size(), divergingSteps, List.copyOf(diverged.values()));
    }
    if (!compared.isEmpty()) {
      return new ReadLog(ReadLog.Status.VERIFIED_CLEAN, compared.size(), 0, List.of());
    }
    return wholeBaseline && !baselineHasReads
        ? new ReadLog(ReadLog.Status.INERT, 0, 0, List.of())
        : ReadLog.NOT_EXERCISED;
  }

  private void compare(StepReads baseline, StepReads candidate) {
    baseline.reads().forEach(read -> compared.add(read.edge()));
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
                    edge.node(), edge.input(), baseline.step(), describe(one), describe(other)));
      }
    }
    divergingSteps += differs ? 1 : 0;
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

package dev.reprise.engine.recording.trace;

import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.RecordingException;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The extent of a trace and what is missing from it. Its records may be added in any order. */
public final class TraceOutline {
  /** One input of one node, by the trace's indexes. */
  public record Edge(int rank, int node, int input) {
    public static Edge of(TraceRecord.Read read) {
      return new Edge(read.rank(), read.node(), read.input());
    }
  }

  private final SortedMap<Integer, LongSummaryStatistics> stepsByRank = new TreeMap<>();
  private final Set<Edge> edgesWithHoles = new LinkedHashSet<>();
  private final SortedMap<Integer, TraceRecord.Other> departuresByRank = new TreeMap<>();
  private TraceRecord.@Nullable Other firstUnusable;
  private long fires;
  private long reads;

  /** Damage ends the pass and keeps what came before. */
  public static TraceOutline of(Recording recording) {
    TraceOutline outline = new TraceOutline();
    try (FrameCursor trace = recording.read(FrameOrder.FILE, Reserved::isTrace)) {
      for (Frame frame = trace.next(); frame != null; frame = trace.next()) {
        outline.add(TraceRecord.decode(frame.data()));
      }
    } catch (RecordingException damage) {
      // ReplayGrade names it.
    }
    return outline;
  }

  public void add(TraceRecord record) {
    switch (record) {
      case TraceRecord.Boundary boundary ->
          stepsByRank
              .computeIfAbsent(boundary.rank(), _ -> new LongSummaryStatistics())
              .accept(boundary.step());
      case TraceRecord.Fire _ -> fires++;
      case TraceRecord.Read read when read.outcome() == TraceRecord.Read.TRUNCATED ->
          edgesWithHoles.add(Edge.of(read));
      case TraceRecord.Read read ->
          reads +=
              read.outcome() == TraceRecord.Read.PRODUCER
                  ? 0
                  : Math.max(1, Integer.toUnsignedLong(read.repeats()));
      case TraceRecord.Other other -> {
        firstUnusable = firstUnusable == null ? other : firstUnusable;
        if (other.kind() == TraceRecord.Other.DEPARTURE) {
          departuresByRank.putIfAbsent(other.rank(), other);
        }
      }
    }
  }

  /** The first, the last and the number of each rank's steps. */
  public SortedMap<Integer, LongSummaryStatistics> stepsByRank() {
    return Collections.unmodifiableSortedMap(stepsByRank);
  }

  /** Boundaries that are absent between a rank's first and last, over all ranks. */
  public long missingSteps() {
    return stepsByRank.values().stream()
        .mapToLong(steps -> Math.max(0, steps.getMax() - steps.getMin() + 1 - steps.getCount()))
        .sum();
  }

  public long fires() {
    return fires;
  }

  /** The number of reads. A folded record counts as all the reads that it stands for. */
  public long reads() {
    return reads;
  }

  public Set<Edge> edgesWithHoles() {
    return Collections.unmodifiableSet(edgesWithHoles);
  }

  /** The step at which the rank's worker was lost, if it was. */
  public Optional<Long> lostAt(int rank) {
    return Optional.ofNullable(departuresByRank.get(rank)).map(TraceRecord.Other::step);
  }

  /** A lost worker, or a record that cannot be read. */
  public Optional<String> problem() {
    return Optional.ofNullable(firstUnusable).map(TraceRecord.Other::problem);
  }
}

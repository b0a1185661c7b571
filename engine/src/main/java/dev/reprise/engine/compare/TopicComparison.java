package dev.reprise.engine.compare;

import dev.reprise.engine.measure.FrameDifference;
import dev.reprise.engine.measure.FrameMeasurer;
import dev.reprise.engine.measure.Observation;
import dev.reprise.engine.pair.Numbered;
import dev.reprise.engine.pair.Pairer;
import dev.reprise.engine.pair.Side;
import dev.reprise.engine.verdict.FrameRef;
import dev.reprise.mcap.recording.Frame;
import java.util.BitSet;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.Function;

/** One topic's way from frames to observations. */
final class TopicComparison implements Pairer.Sink, AutoCloseable {
  /** A reader this far ahead of the pairing is already downstream of a mistimed frame. */
  private static final int MAX_PENDING_READS = 4096;

  private final String topic;
  private final FrameMeasurer measurer;
  private final Consumer<Observation> sink;
  private final Pairer pairer;
  private final long[] offered = new long[2];
  private final long[] reported = new long[2];
  private final BitSet differing = new BitSet();
  private final Queue<Observation.Consumed> pendingReads =
      new PriorityQueue<>(Comparator.comparingLong(Observation.Consumed::replayedIndex));
  private long cutStep = Long.MAX_VALUE;

  TopicComparison(
      String topic,
      FrameMeasurer measurer,
      Function<Pairer.Sink, Pairer> pairing,
      Consumer<Observation> sink) {
    this.topic = topic;
    this.measurer = measurer;
    this.sink = sink;
    pairer = pairing.apply(this);
  }

  void offer(Side side, RunReader run, Frame frame) {
    pairer.offer(side, run.number(frame, offered[side.ordinal()]++));
  }

  void offerBoth(RunReader baseline, Frame recorded, RunReader candidate, Frame replayed) {
    pairer.offerBoth(
        baseline.number(recorded, offered[Side.BASELINE.ordinal()]++),
        candidate.number(replayed, offered[Side.CANDIDATE.ordinal()]++));
  }

  /** A node of the candidate was served this frame. */
  void read(long replayedIndex, String node, long step) {
    if (replayedIndex >= 0 && pendingReads.size() < MAX_PENDING_READS) {
      pendingReads.add(new Observation.Consumed(topic, replayedIndex, node, step));
      reportReads();
    }
  }

  /**
   * @param fromStep frames without a partner are left out from this step on
   */
  void finish(long fromStep) {
    cutStep = fromStep;
    pairer.finish();
  }

  long frames(Side side) {
    return reported[side.ordinal()];
  }

  @Override
  public void paired(Numbered baseline, Numbered candidate) {
    reported[Side.BASELINE.ordinal()]++;
    reported[Side.CANDIDATE.ordinal()]++;
    FrameDifference difference = measurer.measure(baseline.frame(), candidate.frame());
    boolean moved = baseline.ref().step() != candidate.ref().step();
    if (moved || difference.bytesDiffer()) {
      differing.set(Math.toIntExact(candidate.ref().index()));
      sink.accept(
          new Observation.Differing(topic, baseline.ref(), candidate.ref(), difference, moved));
    }
    reportReads();
  }

  @Override
  public void unpaired(Side side, FrameRef frame) {
    if (frame.step() < cutStep) {
      reported[side.ordinal()]++;
      sink.accept(new Observation.Unpaired(topic, side, frame));
    }
  }

  @Override
  public void close() {
    pairer.close();
  }

  private void reportReads() {
    while (!pendingReads.isEmpty()
        && pendingReads.element().replayedIndex() < frames(Side.CANDIDATE)) {
      Observation.Consumed read = pendingReads.remove();
      if (differing.get(Math.toIntExact(read.replayedIndex()))) {
        sink.accept(read);
      }
    }
  }
}

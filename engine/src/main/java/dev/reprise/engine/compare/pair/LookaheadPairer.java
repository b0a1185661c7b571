package dev.reprise.engine.compare.pair;

import java.util.Arrays;

/** A pairer that queues both sides and decides once it has seen far enough. */
abstract class LookaheadPairer implements Pairer {
  final Sink sink;
  private final FrameQueue[] queues;
  private final LongQueue[] keys = {new LongQueue(), new LongQueue()};
  private final long[] toCome;

  /**
   * With the frame counts of both runs, a frame can be reported as unpaired as soon as the other
   * run has none left.
   */
  LookaheadPairer(Sink sink, QueueBudget budget, long baselineFrames, long candidateFrames) {
    this.sink = sink;
    toCome = new long[] {baselineFrames, candidateFrames};
    queues = new FrameQueue[] {new FrameQueue(budget), new FrameQueue(budget)};
  }

  /**
   * Reports at least one frame and returns true, or returns false to wait. Both queues have a
   * frame.
   */
  abstract boolean decide();

  @Override
  public void offer(Side side, NumberedFrame frame) {
    toCome[side.index()]--;
    queue(side).add(frame);
    keysNs(side).add(frame.keyNs());
    drain();
  }

  @Override
  public final void finish() {
    Arrays.fill(toCome, 0);
    drain();
  }

  @Override
  public final void close() {
    Arrays.stream(queues).forEach(FrameQueue::close);
  }

  /**
   * The pairing times of the queued frames. They stay in memory when the frames are spilled to
   * disk.
   */
  final LongQueue keysNs(Side side) {
    return keys[side.index()];
  }

  private FrameQueue queue(Side side) {
    return queues[side.index()];
  }

  /** The number of frames that are queued or still to come. */
  final long remaining(Side side) {
    return queue(side).size() + Math.max(0, toCome[side.index()]);
  }

  /** Whether this many frames are queued, or all that there will be. */
  final boolean sees(Side side, long frames) {
    return queue(side).size() >= Math.min(frames, remaining(side));
  }

  final boolean isIdle() {
    return queue(Side.BASELINE).isEmpty() && queue(Side.CANDIDATE).isEmpty();
  }

  /** Pairs two frames that never entered the queues. */
  final void pairAtOnce(NumberedFrame baseline, NumberedFrame candidate) {
    countPair();
    sink.paired(baseline, candidate);
  }

  final void countPair() {
    toCome[Side.BASELINE.index()]--;
    toCome[Side.CANDIDATE.index()]--;
  }

  NumberedFrame remove(Side side) {
    keysNs(side).removeFirst();
    return queue(side).remove();
  }

  final void pairHeads() {
    sink.paired(remove(Side.BASELINE), remove(Side.CANDIDATE));
  }

  final void dropHead(Side side) {
    sink.unpaired(side, remove(side));
  }

  private void drain() {
    boolean moved = true;
    while (moved && !queue(Side.BASELINE).isEmpty() && !queue(Side.CANDIDATE).isEmpty()) {
      moved = decide();
    }
    for (Side side : Side.values()) {
      while (remaining(side.other()) == 0 && !queue(side).isEmpty()) {
        dropHead(side);
      }
    }
  }
}

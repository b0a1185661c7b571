package dev.reprise.engine.compare.pair;

/** Pairs the nth frame with the nth, and never realigns. */
public final class PositionPairer implements Pairer {
  private final Sink sink;
  private final FrameQueue ahead;
  private Side aheadSide = Side.BASELINE;

  public PositionPairer(Sink sink, QueueBudget budget) {
    this.sink = sink;
    ahead = new FrameQueue(budget);
  }

  @Override
  public void offer(Side side, NumberedFrame frame) {
    if (ahead.isEmpty() || side == aheadSide) {
      aheadSide = side;
      ahead.add(frame);
    } else if (side == Side.CANDIDATE) {
      sink.paired(ahead.remove(), frame);
    } else {
      sink.paired(frame, ahead.remove());
    }
  }

  @Override
  public void offerBoth(NumberedFrame baseline, NumberedFrame candidate) {
    if (ahead.isEmpty()) {
      sink.paired(baseline, candidate);
    } else {
      Pairer.super.offerBoth(baseline, candidate);
    }
  }

  @Override
  public boolean pairEqual() {
    return ahead.isEmpty();
  }

  @Override
  public void finish() {
    while (!ahead.isEmpty()) {
      sink.unpaired(aheadSide, ahead.remove());
    }
  }

  @Override
  public void close() {
    ahead.close();
  }
}

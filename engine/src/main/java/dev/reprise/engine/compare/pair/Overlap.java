package dev.reprise.engine.compare.pair;

import java.util.function.BiPredicate;

/**
 * The time that both runs cover, on their shared clock. It is the runs' and not a topic's, so a
 * topic that falls silent early still fails.
 */
public record Overlap(long startNs, long endNs) {

  /** Drops frames outside the overlap before they are paired, as pairing by position needs. */
  public Pairer before(Pairer pairer, Pairer.Sink sink) {
    return new Pairer() {
      @Override
      public void offer(Side side, NumberedFrame frame) {
        if (contains(frame)) {
          pairer.offer(side, frame);
        } else {
          sink.leftOut(side, frame);
        }
      }

      @Override
      public void finish() {
        pairer.finish();
      }

      @Override
      public void close() {
        pairer.close();
      }
    };
  }

  /**
   * Drops frames outside the overlap only if they found no partner, so that a pair across its edge
   * is still compared.
   *
   * @param isAtEnd whether a frame whose key lies outside really is at one of its run's two ends
   */
  public Pairer.Sink after(Pairer.Sink sink, BiPredicate<Side, NumberedFrame> isAtEnd) {
    return new Pairer.Sink() {
      @Override
      public void paired(NumberedFrame baseline, NumberedFrame candidate) {
        sink.paired(baseline, candidate);
      }

      @Override
      public void unpaired(Side side, NumberedFrame frame) {
        if (contains(frame) || !isAtEnd.test(side, frame)) {
          sink.unpaired(side, frame);
        } else {
          sink.leftOut(side, frame);
        }
      }

      @Override
      public void leftOut(Side side, NumberedFrame frame) {
        sink.leftOut(side, frame);
      }
    };
  }

  private boolean contains(NumberedFrame frame) {
    return frame.keyNs() >= startNs && frame.keyNs() <= endNs;
  }
}

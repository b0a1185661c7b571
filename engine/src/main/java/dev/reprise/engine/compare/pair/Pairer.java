package dev.reprise.engine.compare.pair;

/**
 * Pairs one topic's frames. Pairs of one stream never cross, and each frame is reported exactly
 * once.
 */
public interface Pairer extends AutoCloseable {

  /** The frames' bytes are valid for the length of each call. */
  interface Sink {
    void paired(NumberedFrame baseline, NumberedFrame candidate);

    void unpaired(Side side, NumberedFrame frame);

    /** The user asked for this frame not to be compared. */
    void leftOut(Side side, NumberedFrame frame);
  }

  /** The frame's bytes need be valid only for the length of the call. */
  void offer(Side side, NumberedFrame frame);

  /** The same as two offers, but it can often spare a copy. */
  default void offerBoth(NumberedFrame baseline, NumberedFrame candidate) {
    offer(Side.BASELINE, baseline);
    offer(Side.CANDIDATE, candidate);
  }

  /**
   * Counts two equal frames as paired without telling the sink. False if the pairer cannot be sure
   * that it would pair them.
   */
  default boolean pairEqual() {
    return false;
  }

  /** No more frames will come. */
  void finish();

  @Override
  void close();
}

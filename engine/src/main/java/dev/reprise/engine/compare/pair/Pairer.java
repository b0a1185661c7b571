package dev.reprise.engine.compare.pair;

/** Pairs one topic's frames. Pairs never cross, and each frame is reported exactly once. */
public interface Pairer extends AutoCloseable {

  /** The frames' bytes are valid for the length of each call. */
  interface Sink {
    void paired(Numbered baseline, Numbered candidate);

    void unpaired(Side side, Numbered frame);

    /** The user asked for this frame not to be compared. */
    void leftOut(Side side, Numbered frame);
  }

  /** The frame's bytes need be valid only for the length of the call. */
  void offer(Side side, Numbered frame);

  /** The same as two offers, but it can often spare a copy. */
  default void offerBoth(Numbered baseline, Numbered candidate) {
    offer(Side.BASELINE, baseline);
    offer(Side.CANDIDATE, candidate);
  }

  /** Counts two equal frames as paired, if it is sure to pair them; the sink then hears nothing. */
  default boolean pairEqual() {
    return false;
  }

  /** No more frames will come. */
  void finish();

  @Override
  void close();
}

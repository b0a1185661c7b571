package dev.reprise.node;

/** One fire of a node. It is valid until {@link Node#tick} returns. */
public interface Tick {
  /** The graph's clock, which stands still during a step. Its origin is arbitrary. */
  long timeNs();

  /**
   * When this fire was due. That is earlier than {@link #timeNs()} for a periodic fire that runs
   * late, and the same otherwise.
   */
  long dueNs();

  /** The scheduler's step, from 0. */
  long step();

  /** This node's own random numbers, the same in every replay. */
  RandomSource random();

  /**
   * Asks for a Flashback capture of the last seconds, up to the end of this step. It does nothing
   * in a replay.
   *
   * @param reason stored with the capture
   */
  default void capture(String reason) {}
}

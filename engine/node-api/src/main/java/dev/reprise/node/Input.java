package dev.reprise.node;

import java.time.Duration;

/**
 * An input port. One that the trigger names gives each message in turn; any other gives the latest
 * message, again and again until a newer one arrives.
 *
 * <p>The settings return this input, and are for the node's constructor.
 */
public interface Input<M extends Message> {
  /** The name that the graph knows this port by. */
  String name();

  /**
   * The message for this tick: a read-only view, valid until the tick ends. To keep it or a part of
   * it, call {@code copy()} on that.
   *
   * @throws IllegalStateException if the input is {@link #optional} and has had no message yet
   */
  M get();

  /** Whether a message has arrived yet. Only an {@link #optional} input can say no. */
  boolean isPresent();

  /** Whether {@link #get()} gives a message that no earlier tick was given. */
  boolean isFresh();

  /** When the message was published, on the graph's clock. */
  long timeNs();

  /** Lets up to this many messages wait, from 1 to 64. The default is 10. */
  Input<M> depth(int messages);

  /** Makes the producer wait while the queue is full. The default drops the oldest message. */
  Input<M> blockWhenFull();

  /** Accepts only messages that are at least this far apart. */
  Input<M> sampleEvery(Duration interval);

  /** Lets the node fire before this input's first message. Not for an input that triggers. */
  Input<M> optional();
}

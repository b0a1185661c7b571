package dev.reprise.node;

/** An output port. */
public interface Output<M extends Message> {
  /** The name that the graph knows this port by. */
  String name();

  /**
   * Sends a message when the tick ends. A tick may publish any number of them, or none.
   *
   * @throws IllegalArgumentException if a value does not fit its field's type
   */
  void publish(M message);

  /** Builds the message and sends it. */
  default void publish(Message.Builder<M> message) {
    publish(message.build());
  }
}

package dev.reprise.node;

/** A read-only array of numbers in a message, valid for as long as that message is. */
public interface Numbers<N extends Number> extends Iterable<N> {
  int size();

  default boolean isEmpty() {
    return size() == 0;
  }

  /** Equal numbers that stay valid after the tick. */
  Numbers<N> copy();
}

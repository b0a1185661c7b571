package dev.reprise.node;

/** An array of {@code int8}, {@code int16}, {@code uint16} or {@code int32}. */
public interface Ints extends Numbers<Integer> {
  /** The number at this place, from 0 up to, but not including, {@link #size()}. */
  int get(int index);

  /** A new array, which stays valid after the tick. */
  int[] toArray();

  @Override
  Ints copy();
}

package dev.reprise.node;

/** A {@code uint8[]} or {@code byte[]} field. Its values run from 0 to 255. */
public interface Bytes extends Numbers<Integer> {
  /** The number at this place, from 0 up to, but not including, {@link #size()}. */
  int get(int index);

  /** A new array, which stays valid after the tick. */
  byte[] toArray();

  @Override
  Bytes copy();
}

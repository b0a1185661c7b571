package dev.reprise.node;

/** An array of {@code uint32}, {@code int64} or {@code uint64}, the last as its 64 bits. */
public interface Longs extends Numbers<Long> {
  /** The number at this place, from 0 up to, but not including, {@link #size()}. */
  long get(int index);

  /** A new array, which stays valid after the tick. */
  long[] toArray();

  @Override
  Longs copy();
}

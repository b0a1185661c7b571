package dev.reprise.node;

/** An array of {@code uint32}, {@code int64} or {@code uint64}, the last as its 64 bits. */
public interface Longs extends Numbers<Long> {
  long get(int index);

  long[] toArray();

  @Override
  Longs copy();
}

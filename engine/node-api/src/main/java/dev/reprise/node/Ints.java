package dev.reprise.node;

/** An array of {@code int8}, {@code int16}, {@code uint16} or {@code int32}. */
public interface Ints extends Numbers<Integer> {
  int get(int index);

  int[] toArray();

  @Override
  Ints copy();
}

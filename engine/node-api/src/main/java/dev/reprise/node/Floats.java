package dev.reprise.node;

/** A {@code float32[]} field. */
public interface Floats extends Numbers<Float> {
  /** The number at this place, from 0 up to, but not including, {@link #size()}. */
  float get(int index);

  /** A new array, which stays valid after the tick. */
  float[] toArray();

  @Override
  Floats copy();
}

package dev.reprise.node;

/** A {@code float64[]} field. */
public interface Doubles extends Numbers<Double> {
  /** The number at this place, from 0 up to, but not including, {@link #size()}. */
  double get(int index);

  /** A new array, which stays valid after the tick. */
  double[] toArray();

  @Override
  Doubles copy();
}

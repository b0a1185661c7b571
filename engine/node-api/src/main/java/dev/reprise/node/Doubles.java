package dev.reprise.node;

/** A {@code float64[]} field. */
public interface Doubles extends Numbers<Double> {
  double get(int index);

  double[] toArray();

  @Override
  Doubles copy();
}

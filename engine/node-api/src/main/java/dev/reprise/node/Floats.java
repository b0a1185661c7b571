package dev.reprise.node;

/** A {@code float32[]} field. */
public interface Floats extends Numbers<Float> {
  float get(int index);

  float[] toArray();

  @Override
  Floats copy();
}

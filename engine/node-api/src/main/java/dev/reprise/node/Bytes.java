package dev.reprise.node;

/** A {@code uint8[]} or {@code byte[]} field. Its values run from 0 to 255. */
public interface Bytes extends Numbers<Integer> {
  int get(int index);

  byte[] toArray();

  @Override
  Bytes copy();
}

package dev.reprise.engine.compare.pair;

import java.util.Arrays;
import java.util.Objects;

/** A queue of numbers that can be read at any place. */
final class LongQueue {
  private static final int LEAST_CAPACITY = 32;

  private long[] values = new long[LEAST_CAPACITY];
  private int start;
  private int end;

  void add(long value) {
    if (end == values.length) {
      values = Arrays.copyOfRange(values, start, start + Math.max(LEAST_CAPACITY, 2 * size()));
      end -= start;
      start = 0;
    }
    values[end++] = value;
  }

  void removeFirst() {
    start++;
  }

  int size() {
    return end - start;
  }

  long get(int place) {
    return values[start + Objects.checkIndex(place, size())];
  }
}

package dev.reprise.engine.recording.index;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.mcap.container.mcap.write.OffHeap;
import java.util.Objects;
import java.util.stream.IntStream;
import net.openhft.chronicle.bytes.Bytes;

/** A growing off-heap table of longs. Every access is checked, since a stray one ends the JVM. */
final class LongRows implements AutoCloseable {
  private static final int INITIAL_ROWS = 16;

  private final int columns;
  private final Bytes<?> bytes;
  private int size;

  LongRows(int columns) {
    this.columns = columns;
    bytes = OffHeap.elastic((long) INITIAL_ROWS * columns * Long.BYTES);
    // One thread fills it and then hands it to another.

  }

  int size() {
    return size;
  }

  void add(long... row) {
    if (size == Integer.MAX_VALUE) {
      throw RepriseException.refused(
          "a topic or node has more than "
              + size
              + " events, which is more than the window shows. Split the recording");
    }
    for (int column = 0; column < columns; column++) {
      bytes.writeLong(row[column]);
    }
    size++;
  }

  long get(int row, int column) {
    return bytes.readLong(offset(row, column));
  }

  void set(int row, int column, long value) {
    bytes.writeLong(offset(row, column), value);
  }

  /** By the first column, then the next. A heap sort, which needs no second table. */
  void sort() {
    if (IntStream.range(1, size).noneMatch(row -> precedes(row, row - 1))) {
      return;
    }
    for (int row = size / 2 - 1; row >= 0; row--) {
      sink(row, size);
    }
    for (int end = size - 1; end > 0; end--) {
      swap(0, end);
      sink(0, end);
    }
  }

  @Override
  public void close() {
    size = 0;
    if (bytes.refCount() > 0) {
      bytes.releaseLast();
    }
  }

  private void sink(int row, int end) {
    int parent = row;
    while (parent < end / 2) {
      int child = 2 * parent + 1;
      if (child + 1 < end && precedes(child, child + 1)) {
        child++;
      }
      if (!precedes(parent, child)) {
        return;
      }
      swap(parent, child);
      parent = child;
    }
  }

  private boolean precedes(int one, int other) {
    for (int column = 0; column < columns; column++) {
      if (get(one, column) != get(other, column)) {
        return get(one, column) < get(other, column);
      }
    }
    return false;
  }

  private void swap(int one, int other) {
    for (int column = 0; column < columns; column++) {
      long kept = get(one, column);
      set(one, column, get(other, column));
      set(other, column, kept);
    }
  }

  private long offset(int row, int column) {
    return ((long) Objects.checkIndex(row, size) * columns + Objects.checkIndex(column, columns))
        * Long.BYTES;
  }
}

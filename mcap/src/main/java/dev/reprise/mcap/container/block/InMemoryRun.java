package dev.reprise.mcap.container.block;

import static java.util.Objects.requireNonNull;

import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import org.jspecify.annotations.Nullable;

/** A run whose block is in memory. Reused from block to block. */
final class InMemoryRun extends SortedRun implements AutoCloseable {
  private final FrameTable table = new FrameTable();
  private @Nullable Channel[] wanted = {};
  private long firstLocator;
  private int[] rows = {};
  private int[] spareRows = {};
  private int rowCount;
  private int position;

  void load(ReadPlan pass, PlacedBlock block) {
    pass.load(block, table);
    wanted = pass.wanted(block);
    firstLocator = block.locator(0);
    if (rows.length < table.size()) {
      rows = new int[table.size() + table.size() / 8];
    }
    rowCount = 0;
    position = -1;
    for (int row = 0; row < table.size(); row++) {
      if (wanted[table.channelId(row)] != null) {
        rows[rowCount++] = row;
      }
    }
    if (!table.isInTimeOrder()) {
      spareRows = new int[rowCount / 2];
      sort(0, rowCount);
      spareRows = new int[0];
    }
  }

  /** A stable merge sort, linear on sorted input. The JDK has none for unboxed indexes. */
  private void sort(int from, int to) {
    if (to - from < 2) {
      return;
    }
    int middle = (from + to) >>> 1;
    sort(from, middle);
    sort(middle, to);
    if (inOrder(rows[middle - 1], rows[middle])) {
      return;
    }
    System.arraycopy(rows, from, spareRows, 0, middle - from);
    int left = 0;
    int right = middle;
    for (int target = from; left < middle - from; target++) {
      rows[target] =
          right == to || inOrder(spareRows[left], rows[right]) ? spareRows[left++] : rows[right++];
    }
  }

  private boolean inOrder(int row, int laterRow) {
    return Long.compareUnsigned(table.logTimeNs(row), table.logTimeNs(laterRow)) <= 0;
  }

  @Override
  boolean step() {
    if (++position >= rowCount) {
      return false;
    }
    logTimeNs = table.logTimeNs(rows[position]);
    locator = firstLocator + rows[position];
    return true;
  }

  /** Makes the next step land on the current frame again. */
  void stepBack() {
    position--;
  }

  /** Frees the memory of a large block that is no longer needed. */
  void trim() {
    if (table.isLarge()) {
      rows = new int[0];
      table.close();
    }
  }

  @Nullable Channel[] wanted() {
    return wanted;
  }

  int channelId() {
    return table.channelId(rows[position]);
  }

  @Override
  Frame frame() {
    return table.frame(rows[position], requireNonNull(wanted[channelId()]), locator);
  }

  long footprintBytes() {
    return table.footprintBytes() + (long) Integer.BYTES * rows.length;
  }

  @Override
  public void close() {
    table.close();
  }
}

package dev.reprise.engine.index;

import dev.reprise.engine.trace.TraceRecord;
import org.jspecify.annotations.Nullable;

/** One node's reads that gave a frame, each under a key: its fire's index, or else its step. */
final class NodeReads {
  private static final int DRAINED_BATCH = 4;
  private static final int ROLE_PEEK = 3;

  private static final int KEY = 0;
  private static final int SEQUENCE = 1;

  /** From the top: 16 bits of input, 1 that says held, 32 that count the frames it stands for. */
  private static final int DETAIL = 2;

  private static final int INPUT_SHIFT = 33;
  private static final long HELD_BIT = 1L << 32;

  record Served(long sequence, boolean held) {}

  final LongRows rows = new LongRows(3);

  void add(long key, TraceRecord.Read read) {
    boolean held = read.outcome() == TraceRecord.Read.HELD;
    boolean batch = read.outcome() == DRAINED_BATCH;
    if (read.sequence() >= 0
        && read.role() != ROLE_PEEK
        && (held || batch || read.outcome() == TraceRecord.Read.SERVED)) {
      rows.add(
          key,
          read.sequence(),
          (long) read.input() << INPUT_SHIFT
              | (held ? HELD_BIT : 0)
              | (batch ? Math.max(1, read.popped()) : 1));
    }
  }

  /**
   * The input's frame that lies {@code back} places before its last under the keys, both included.
   * Where there are too few, it is the earliest.
   */
  @Nullable Served last(int input, long fromKey, long toKey, int back) {
    Events keys = Events.of(rows.size(), row -> rows.get(row, KEY));
    int first = keys.firstAtOrAfter(fromKey);
    Served served = null;
    long remaining = back;
    for (int row = keys.firstAfter(toKey) - 1; row >= first && remaining >= 0; row--) {
      long detail = rows.get(row, DETAIL);
      if (detail >>> INPUT_SHIFT == input) {
        int frames = (int) detail;
        served =
            new Served(
                Math.max(0, rows.get(row, SEQUENCE) - Math.min(remaining, frames - 1)),
                (detail & HELD_BIT) != 0);
        remaining -= frames;
      }
    }
    return served;
  }
}

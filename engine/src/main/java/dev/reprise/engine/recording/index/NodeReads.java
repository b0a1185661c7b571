package dev.reprise.engine.recording.index;

import dev.reprise.engine.recording.trace.TraceRecord;
import org.jspecify.annotations.Nullable;

/** One node's reads that gave a frame, each under a key: its fire's index, or else its step. */
final class NodeReads {
  private static final int KEY = 0;
  private static final int SEQUENCE = 1;

  /**
   * Packs, from the top: 16 bits of input index, 1 bit for "held", and 32 bits for the number of
   * fires that the read can serve.
   */
  private static final int DETAIL = 2;

  private static final int INPUT_SHIFT = 33;
  private static final long HELD_BIT = 1L << 32;

  /** How far to look for one input's rows among the others', so that a query stays quick. */
  private static final int MAX_ROWS_SEARCHED = 4096;

  record Served(long sequence, boolean held) {}

  final LongRows rows = new LongRows(3);

  void add(long key, TraceRecord.Read read) {
    long count =
        switch (read.outcome()) {
          case TraceRecord.Read.SERVED -> 1;
          case TraceRecord.Read.HELD ->
              Math.clamp(Integer.toUnsignedLong(read.repeats()), 1, Integer.MAX_VALUE);
          case TraceRecord.Read.DRAINED_BATCH -> read.popped();
          default -> 0;
        };
    if (count > 0 && read.sequence() >= 0 && read.role() != TraceRecord.Read.ROLE_PEEK) {
      rows.add(
          key,
          read.sequence(),
          (long) read.input() << INPUT_SHIFT
              | (read.outcome() == TraceRecord.Read.HELD ? HELD_BIT : 0)
              | count);
    }
  }

  /**
   * The input's frame that lies {@code back} places before its last under the keys, both included.
   * Where there are too few, it is the earliest.
   */
  @Nullable Served last(int input, long fromKey, long toKey, int back) {
    int first = keys().firstAtOrAfter(fromKey);
    Served served = null;
    long remaining = back;
    for (int row = keys().firstAfter(toKey) - 1; row >= first && remaining >= 0; row--) {
      if (input(row) == input) {
        served = served(row, Math.min(remaining, count(row) - 1));
        remaining -= count(row);
      }
    }
    return served;
  }

  /**
   * A batch may be worked off over several steps, and one record may stand for the held reads of
   * several. Null unless the input's latest record stands for just as many reads as there are fires
   * before its next.
   */
  @Nullable Served spreadOver(NodeFires fires, int fireIndex, int input) {
    int after = keys().firstAfter(fires.step(fireIndex));
    int row = search(input, after - 1, -1);
    if (row < 0 || count(row) == 1) {
      return null;
    }
    int next = search(input, after, 1);
    int end = next < 0 ? fires.size() : fires.firstFromStep(key(next));
    return end - fires.firstFromStep(key(row)) == count(row)
        ? served(row, end - 1 - fireIndex)
        : null;
  }

  int input(int row) {
    return (int) (rows.get(row, DETAIL) >>> INPUT_SHIFT);
  }

  long key(int row) {
    return rows.get(row, KEY);
  }

  long newestSequence(int row) {
    return rows.get(row, SEQUENCE);
  }

  long oldestSequence(int row) {
    return served(row, count(row) - 1).sequence();
  }

  private int search(int input, int fromRow, int direction) {
    for (int row = fromRow;
        row >= 0 && row < rows.size() && Math.abs(row - fromRow) < MAX_ROWS_SEARCHED;
        row += direction) {
      if (input(row) == input) {
        return row;
      }
    }
    return -1;
  }

  private Served served(int row, long back) {
    boolean held = (rows.get(row, DETAIL) & HELD_BIT) != 0;
    return new Served(Math.max(0, newestSequence(row) - (held ? 0 : back)), held);
  }

  private int count(int row) {
    return (int) rows.get(row, DETAIL);
  }

  private Events keys() {
    return Events.of(rows.size(), this::key);
  }
}

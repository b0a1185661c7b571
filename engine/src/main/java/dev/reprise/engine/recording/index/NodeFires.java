package dev.reprise.engine.recording.index;

import dev.reprise.engine.recording.trace.TraceRecord;
import dev.reprise.engine.recording.trace.Vocabulary;

/** One node's fires, each placed at the clock of its step. */
public final class NodeFires implements Events {
  private static final int TIME = 0;
  private static final int STEP = 1;
  private static final int ORDINAL = 2;
  private static final int DURATION = 3;
  private static final int DISCARDED = 4;

  final LongRows rows = new LongRows(5);
  final NodeReads reads = new NodeReads();
  private final Vocabulary words;
  private final int rank;
  private int level;
  private int longest = -1;

  NodeFires(Vocabulary words, int rank, int level) {
    this.words = words;
    this.rank = rank;
    this.level = level;
  }

  void add(long dueNs, long ordinal, long durationNs, TraceRecord.Fire fire) {
    rows.add(dueNs, fire.step(), ordinal, durationNs, fire.discarded() ? 1 : 0);
    level = fire.level();
  }

  /** A fire whose step has no boundary stays at the time it was due. */
  void placeOn(Steps steps) {
    for (int index = 0; index < size(); index++) {
      rows.set(index, TIME, steps.clockNs(step(index)).orElse(timeNs(index)));
    }
    rows.sort();
    reads.rows.sort();
    long longestNs = 0;
    for (int index = 0; index < size(); index++) {
      if (durationNs(index) > longestNs) {
        longestNs = durationNs(index);
        longest = index;
      }
    }
  }

  /** The fire that took longest, or -1 if none was timed. */
  public int longest() {
    return longest;
  }

  @Override
  public int size() {
    return rows.size();
  }

  @Override
  public long timeNs(int index) {
    return rows.get(index, TIME);
  }

  public long step(int index) {
    return rows.get(index, STEP);
  }

  public long durationNs(int index) {
    return rows.get(index, DURATION);
  }

  /** Whether what the fire wrote was thrown away. */
  public boolean discarded(int index) {
    return rows.get(index, DISCARDED) != 0;
  }

  /** The first fire in this step or a later one, or else {@link #size}. */
  public int firstFromStep(long step) {
    return Events.of(size(), this::step).firstAtOrAfter(step);
  }

  /** Its dependency level; 0 for a node that never fired, unless the recording has its wiring. */
  public int level() {
    return level;
  }

  public Vocabulary words() {
    return words;
  }

  /** The worker process that ran it. */
  public int rank() {
    return rank;
  }

  /** The fire's position among the fires of all nodes. */
  long ordinal(int index) {
    return rows.get(index, ORDINAL);
  }

  void close() {
    rows.close();
    reads.rows.close();
  }
}

package dev.reprise.engine.index;

/** One node's fires, each placed at the clock of its step. */
public final class NodeFires implements Events {
  private static final int TIME = 0;
  private static final int STEP = 1;
  private static final int DURATION = 2;

  final LongRows rows = new LongRows(3);

  NodeFires() {}

  void add(long dueNs, long step, long durationNs) {
    rows.add(dueNs, step, durationNs);
  }

  /** A fire whose step has no boundary stays at the time it was due. */
  void placeOn(Steps steps) {
    for (int index = 0; index < size(); index++) {
      rows.set(index, TIME, steps.clockNs(step(index)).orElse(timeNs(index)));
    }
    rows.sort();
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

  /** The first fire in this step or a later one, or else {@link #size}. */
  public int firstFromStep(long step) {
    return Events.of(size(), this::step).firstAtOrAfter(step);
  }
}

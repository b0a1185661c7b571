package dev.reprise.engine.recording.index;

import java.util.OptionalLong;

/** The step boundaries, each at its own clock reading. */
public final class Steps implements Events {
  private static final int TIME = 0;
  private static final int STEP = 1;

  final LongRows rows = new LongRows(2);

  Steps() {}

  void add(long clockNs, long step) {
    rows.add(clockNs, step);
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

  /** Empty before the first boundary. */
  public OptionalLong stepAt(long timeNs) {
    int index = firstAfter(timeNs) - 1;
    return index < 0 ? OptionalLong.empty() : OptionalLong.of(step(index));
  }

  /** Empty if the recording has no boundary for the step. */
  public OptionalLong clockNs(long step) {
    int index = Events.of(size(), this::step).firstAtOrAfter(step);
    return index < size() && step(index) == step
        ? OptionalLong.of(timeNs(index))
        : OptionalLong.empty();
  }
}

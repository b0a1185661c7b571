package dev.reprise.engine.index;

/** One topic's frames, from all of its channels, numbered as a verdict numbers them. */
public final class TopicFrames implements Events {
  private static final int TIME = 0;
  private static final int LOCATOR = 1;
  private static final int ORIGIN = 2;

  final LongRows rows = new LongRows(3);

  TopicFrames() {}

  void add(long timeNs, long locator, long origin) {
    rows.add(timeNs, locator, origin);
  }

  @Override
  public int size() {
    return rows.size();
  }

  @Override
  public long timeNs(int index) {
    return rows.get(index, TIME);
  }

  /** For {@link Recording#frameAt}. */
  public long locator(int index) {
    return rows.get(index, LOCATOR);
  }

  /** In Reprise's recordings the ordinal of the fire before it, and in others its sequence. */
  long origin(int index) {
    return rows.get(index, ORIGIN);
  }
}

package dev.reprise.engine.index;

/** One topic's frames, from all of its channels, numbered as a verdict numbers them. */
public final class TopicFrames implements Events {
  private static final int TIME = 0;
  private static final int LOCATOR = 1;

  final LongRows rows = new LongRows(2);

  TopicFrames() {}

  void add(long timeNs, long locator) {
    rows.add(timeNs, locator);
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
}

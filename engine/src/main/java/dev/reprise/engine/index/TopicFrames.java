package dev.reprise.engine.index;

/** One topic's frames, from all of its channels, numbered as a verdict numbers them. */
public final class TopicFrames implements Events {
  private static final int TIME = 0;
  private static final int LOCATOR = 1;
  private static final int ORIGIN = 2;

  final LongRows rows = new LongRows(3);

  private Gaps gaps = Gaps.NONE;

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

  public Gaps gaps() {
    return gaps;
  }

  /**
   * @param lossCounted whether the recorder lost frames here, which then skip a sequence number
   */
  void findGaps(boolean lossCounted) {
    gaps = Gaps.of(this);
    for (int index = 1; lossCounted && index < size(); index++) {
      if (origin(index) > origin(index - 1) + 1) {
        gaps.after().set(index - 1);
      }
    }
  }
}

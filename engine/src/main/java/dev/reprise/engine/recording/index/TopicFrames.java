package dev.reprise.engine.recording.index;

/** One topic's frames, from all of its channels, numbered as a verdict numbers them. */
public final class TopicFrames implements Events {
  private static final int TIME = 0;
  private static final int LOCATOR = 1;
  private static final int ORIGIN = 2;

  final LongRows rows = new LongRows(3);

  private Gaps gaps = Gaps.NONE;
  private boolean numbered = true;

  TopicFrames() {}

  void add(long timeNs, long locator, long origin) {
    numbered &=
        size() == 0 || origin > origin(size() - 1) || (origin == 0 && timeNs(size() - 1) == 0);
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

  /**
   * In Reprise's recordings, the ordinal of the fire that wrote the frame. In others, the frame's
   * sequence number.
   */
  long origin(int index) {
    return rows.get(index, ORIGIN);
  }

  /**
   * Whether a sequence number names one frame, as it does not with several writers or a restart.
   */
  boolean isNumbered() {
    return numbered;
  }

  /**
   * The index of the frame with this sequence number; -1 if there is none, or if numbers are not
   * unique.
   */
  int withSequence(long sequence) {
    // The last of them: a frame whose header could not be read is logged with time and sequence 0.
    int index = Events.of(size(), this::origin).firstAfter(sequence) - 1;
    return numbered && index >= 0 && origin(index) == sequence ? index : -1;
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

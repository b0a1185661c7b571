package dev.reprise.engine.compare.verdict;

/** What the verdict makes of a field in one pair of frames, from best to worst. */
public enum FieldMark {
  SAME,
  /** It differs, and a rule lets it pass or the comparison leaves it out. */
  TOLERATED,
  /** It differs, and the verdict does not name it, such as a size in the frame header. */
  DIFFERS,
  FAILS;

  public FieldMark worse(FieldMark other) {
    return compareTo(other) >= 0 ? this : other;
  }
}

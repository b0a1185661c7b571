package dev.reprise.views.frame;

/** What the verdict makes of a field in one pair of frames. The gravest comes last. */
public enum Standing {
  SAME,
  /** It differs, and a rule lets it pass or the comparison leaves it out. */
  TOLERATED,
  /** It differs, and the verdict does not name it: a size in the frame header, for one. */
  DIFFERS,
  FAILS;

  Standing graver(Standing other) {
    return compareTo(other) >= 0 ? this : other;
  }
}

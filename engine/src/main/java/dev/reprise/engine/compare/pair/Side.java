package dev.reprise.engine.compare.pair;

/** One of the two runs. */
public enum Side {
  BASELINE,
  CANDIDATE;

  /** For keeping something for each side in an array of two. */
  public int index() {
    return this == BASELINE ? 0 : 1;
  }

  public Side other() {
    return this == BASELINE ? CANDIDATE : BASELINE;
  }
}

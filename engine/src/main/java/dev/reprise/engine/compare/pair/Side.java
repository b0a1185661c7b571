package dev.reprise.engine.compare.pair;

/** One of the two runs. */
public enum Side {
  BASELINE,
  CANDIDATE;

  /** 0 or 1, to index an array that has an entry for each side. */
  public int index() {
    return this == BASELINE ? 0 : 1;
  }

  public Side other() {
    return this == BASELINE ? CANDIDATE : BASELINE;
  }
}

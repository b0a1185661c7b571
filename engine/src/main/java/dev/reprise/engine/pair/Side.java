package dev.reprise.engine.pair;

/** One of the two runs. */
public enum Side {
  BASELINE,
  CANDIDATE;

  public Side other() {
    return this == BASELINE ? CANDIDATE : BASELINE;
  }
}

package dev.reprise.engine.pair;

/** One of the two runs. */
public enum Side {
  BASELINE,
  CANDIDATE
}

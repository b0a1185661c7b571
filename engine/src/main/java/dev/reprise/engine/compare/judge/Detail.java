package dev.reprise.engine.compare.judge;

/** How much a comparison keeps for reports. Each includes those before it, and costs more. */
public enum Detail {
  VERDICT,
  /** Samples of both runs, to draw them. */
  CURVES,
  /** A row for each difference. */
  ROWS
}

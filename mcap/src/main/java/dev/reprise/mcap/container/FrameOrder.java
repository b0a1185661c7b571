package dev.reprise.mcap.container;

/** The order in which a cursor gives frames. */
public enum FrameOrder {
  /** As stored, one file after the other. */
  FILE,
  /** By unsigned log time, ties in file order. */
  LOG_TIME
}

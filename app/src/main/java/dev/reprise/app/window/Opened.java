package dev.reprise.app.window;

/** What the window has open. Each has a layout of its own. */
enum Opened {
  RECORDING,
  COMPARISON,
  /** A report without its recordings. */
  EXCERPT
}

package dev.reprise.app.cli;

import org.jspecify.annotations.Nullable;

/** A command that may judge, and then owes its reports whatever happens. */
interface Judging {
  /** Null where its options ask for something else, such as the window. */
  @Nullable JudgingOptions judgingOptions();
}

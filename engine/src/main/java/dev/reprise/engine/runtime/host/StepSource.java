package dev.reprise.engine.runtime.host;

import dev.reprise.engine.runtime.scheduler.Scheduler;
import dev.reprise.engine.runtime.scheduler.Step;
import org.jspecify.annotations.Nullable;

/** Decides when the next step is, and what enters the graph in it. */
interface StepSource extends AutoCloseable {
  /** The clock before the first step. */
  long originNs();

  /** Null when the run is over. */
  @Nullable Step next(Scheduler scheduler);

  /** Once {@link #next} has given null: the clock up to which every step was given. */
  long endNs();

  @Override
  default void close() {}
}

package dev.reprise.engine.runtime;

import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.recording.trace.Checkpoint;
import dev.reprise.mcap.container.Frame;
import org.jspecify.annotations.Nullable;

/** Follows a run. It is called on the thread that reads the run, so it must not block. */
public interface RunListener extends AutoCloseable {
  /** Reserved channels too. The bytes are valid during the call only. */
  void frame(Frame frame);

  /**
   * Called when every step so far is complete: before each step, and whenever a live graph is idle.
   */
  default void betweenSteps() {}

  /** The graph's state after the frames given so far. */
  default void checkpoint(Checkpoint checkpoint) {}

  /** A node asked for a capture in the step that has just ended. */
  default void captureAsked(String reason) {}

  /** The run has ended. Only this method may block. After a failure the last step is incomplete. */
  default void ended(@Nullable NodeFailure failure) {}

  @Override
  void close();
}

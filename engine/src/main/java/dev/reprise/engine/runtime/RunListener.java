package dev.reprise.engine.runtime;

import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.recording.trace.Checkpoint;
import dev.reprise.mcap.container.Frame;
import org.jspecify.annotations.Nullable;

/** Follows a run on the thread that reads it, so it must never wait for anything. */
public interface RunListener extends AutoCloseable {
  /** Reserved channels too. The bytes are valid during the call only. */
  void frame(Frame frame);

  /** Every step so far is whole. It comes before each step, and whenever a live graph waits. */
  default void betweenSteps() {}

  /** Of the moment between the frames before it and those after. */
  default void checkpoint(Checkpoint checkpoint) {}

  /** A node asked for it in the step that has just ended. */
  default void captureAsked(String reason) {}

  /** Here it may wait. After a failure the last step is not whole. */
  default void ended(@Nullable NodeFailure failure) {}

  @Override
  void close();
}

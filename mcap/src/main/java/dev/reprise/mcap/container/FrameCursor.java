package dev.reprise.mcap.container;

import org.jspecify.annotations.Nullable;

/** One pass over frames, used from one thread at a time. Its memory is bounded. */
public interface FrameCursor extends AutoCloseable {
  /**
   * The next frame, or null at the end. The call invalidates the previous frame's bytes.
   *
   * @throws RecordingException at damage, after every frame that lies before the damage
   */
  @Nullable Frame next();

  @Override
  void close();
}

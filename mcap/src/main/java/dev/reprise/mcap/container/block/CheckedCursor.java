package dev.reprise.mcap.container.block;

import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import org.jspecify.annotations.Nullable;

/**
 * The base of every cursor. It runs the final checks once, and never reports a normal end after a
 * failure.
 */
abstract class CheckedCursor implements FrameCursor {
  final ReadPlan pass;
  private @Nullable RuntimeException failure;
  private boolean ended;

  CheckedCursor(ReadPlan pass) {
    this.pass = pass;
  }

  /** The next frame, or null when the blocks are used up. */
  abstract @Nullable Frame advance();

  abstract void release();

  @Override
  public final @Nullable Frame next() {
    if (failure != null) {
      throw failure;
    }
    if (ended) {
      return null;
    }
    try {
      Frame frame = advance();
      if (frame == null) {
        pass.finish();
        ended = true;
      }
      return frame;
    } catch (RuntimeException e) {
      failure = e;
      throw e;
    }
  }

  @Override
  public final void close() {
    failure = new IllegalStateException("The cursor is closed");
    pass.close();
    release();
  }
}

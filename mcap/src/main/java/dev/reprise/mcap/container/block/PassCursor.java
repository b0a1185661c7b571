package dev.reprise.mcap.container.block;

import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import org.jspecify.annotations.Nullable;

/** How every cursor ends: the closing checks run once, and a failure is never followed by null. */
abstract class PassCursor implements FrameCursor {
  final Pass pass;
  private @Nullable RuntimeException failure;
  private boolean ended;

  PassCursor(Pass pass) {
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

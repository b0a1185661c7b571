package dev.reprise.engine.recording;

import dev.reprise.engine.base.RunControl;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import org.jspecify.annotations.Nullable;

/** A whole recording in log-time order, which reports its progress and can be cancelled. */
public final class WatchedFrames implements FrameCursor {
  private static final int FRAMES_PER_REPORT = 64;

  private final FrameCursor frames;
  private final long frameCount;
  private final RunControl control;
  private final boolean reportsProgress;
  private long read;

  /**
   * @param reportsProgress false for the second of two recordings that are read abreast
   */
  public WatchedFrames(Recording recording, RunControl control, boolean reportsProgress) {
    frames = recording.readAll(FrameOrder.LOG_TIME);
    frameCount = recording.info().frameCount();
    this.control = control;
    this.reportsProgress = reportsProgress;
  }

  @Override
  public @Nullable Frame next() {
    if (read++ % FRAMES_PER_REPORT == 0) {
      control.checkNotCancelled();
      if (reportsProgress) {
        control.progress((double) read / (double) (frameCount + 1));
      }
    }
    return frames.next();
  }

  @Override
  public void close() {
    frames.close();
  }
}

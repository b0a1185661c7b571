package dev.reprise.engine.candidate.graph;

import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.recording.WatchedFrames;
import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.engine.recording.trace.TraceRecord;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.Recording;
import org.jspecify.annotations.Nullable;

/** A baseline's frames up to a duration. The rest is read too, since damage there still counts. */
final class BaselineFrames implements FrameCursor {

  private final FrameCursor all;

  private final long durationNs;

  private long firstClockNs;
  private long steps;
  private long stepsGiven;

  BaselineFrames(Recording recording, long durationNs, RunControl control) {
    all = new WatchedFrames(recording, control, true);
    this.durationNs = durationNs;
  }

  @Override
  public @Nullable Frame next() {
    for (Frame frame = all.next(); frame != null; frame = all.next()) {

      if (Reserved.isTrace(frame.channel())
          && TraceRecord.isBoundary(frame.data())
          && TraceRecord.decode(frame.data()) instanceof TraceRecord.Boundary boundary) {
        firstClockNs = steps++ == 0 ? boundary.clockNs() : firstClockNs;
        stepsGiven += boundary.clockNs() - firstClockNs < durationNs ? 1 : 0;
      }
      if (isWhole()) {
        return frame;
      }
    }
    return null;
  }

  long steps() {
    return steps;
  }

  long stepsGiven() {
    return stepsGiven;
  }

  boolean isWhole() {
    return stepsGiven == steps;
  }

  @Override
  public void close() {
    all.close();
  }
}

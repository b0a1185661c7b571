package dev.reprise.engine.recording.trace;

import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.RecordingException;
import dev.reprise.mcap.container.RecordingInfo;
import dev.reprise.mcap.encoding.cerulion.Descriptor;

/** The times of a recording's own frames and step boundaries. They are unsigned. */
public record TimeSpan(long startNs, long endNs) {
  private static final int SHORTEST_HEADER_BYTES = 32;

  /**
   * Computes the span from the frames. The file's statistics may be wrong for this, because
   * reserved channels store other numbers as log times.
   */
  public static TimeSpan of(Recording recording) {
    RecordingInfo info = recording.info();
    boolean trustworthy =
        info.channels().stream()
                .noneMatch(channel -> Reserved.isReserved(channel) && info.frameCount(channel) > 0)
            || Reserved.isByReprise(info);
    if (trustworthy) {
      return new TimeSpan(info.startNs(), info.endNs());
    }
    long startNs = -1;
    long endNs = 0;
    try (FrameCursor frames = recording.read(FrameOrder.FILE, _ -> true)) {
      for (Frame frame = frames.next(); frame != null; frame = frames.next()) {
        if ((!Reserved.isReserved(frame.channel()) && !isUnstamped(frame))
            || (Reserved.isTrace(frame.channel())
                && TraceRecord.decode(frame.data()) instanceof TraceRecord.Boundary)) {
          startNs =
              Long.compareUnsigned(frame.logTimeNs(), startNs) < 0 ? frame.logTimeNs() : startNs;
          endNs = Long.compareUnsigned(frame.logTimeNs(), endNs) > 0 ? frame.logTimeNs() : endNs;
        }
      }
    } catch (RecordingException damage) {
      // What precedes the damage is the span that can be shown; whoever reads on will meet it too.
    }
    return new TimeSpan(Long.compareUnsigned(startNs, endNs) > 0 ? 0 : startNs, endNs);
  }

  public long durationNs() {
    return endNs - startNs;
  }

  /** Cerulion logs a frame at time 0 when it cannot read its header. */
  private static boolean isUnstamped(Frame frame) {
    return frame.logTimeNs() == 0
        && frame.channel().messageEncoding().equals(Descriptor.ENCODING)
        && frame.data().byteSize() < SHORTEST_HEADER_BYTES;
  }
}

package dev.reprise.engine.recording.delivery;

import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.RecordingException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Goes through a log's events as they are stored, as far as the log is whole. */
public final class LogEvents {
  @FunctionalInterface
  public interface Visitor {
    /**
     * @param message what was taken or sent; valid only during the call
     */
    void visit(Event event, long timeNs, @Nullable Frame message) throws IOException;
  }

  private LogEvents() {}

  public static void forEach(Recording log, Visitor visitor) throws IOException {
    Event event = null;
    long timeNs = 0;
    try (FrameCursor frames = log.readAll(FrameOrder.FILE)) {
      for (Frame frame = frames.next(); frame != null; frame = frames.next()) {
        boolean isEvent = frame.channel().topic().equals(Event.TOPIC);
        if (event != null) {
          visitor.visit(event, timeNs, isEvent ? null : frame);
        }
        event = isEvent ? Event.decode(frame.data()) : null;
        timeNs = frame.logTimeNs();
      }
    } catch (RecordingException cut) {
      // The verdict says that the log is incomplete.
    }
    // A last take or output has lost its message.
    if (event != null && event.kind() != Event.Kind.TAKE && event.kind() != Event.Kind.OUTPUT) {
      visitor.visit(event, timeNs, null);
    }
  }
}

package dev.reprise.engine.candidate.ros2;

import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.recording.delivery.Event;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.RecordingException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.function.Function;

/**
 * Writes what the tap is to feed: for each event its time, then its CDR and its message, each after
 * its length.
 */
final class Script implements AutoCloseable {
  private final OutputStream out;
  private final ByteBuffer number = ByteBuffer.allocate(Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);

  Script(Path file) throws IOException {
    out = new BufferedOutputStream(Files.newOutputStream(file), 1 << 20);
  }

  /** The log as far as it is whole. Outputs are left out: the tap compares nothing. */
  static void ofLog(Recording log, Function<Frame, byte[]> inputs, Path file, RunControl control)
      throws IOException {
    try (Script script = new Script(file);
        FrameCursor frames = log.readAll(FrameOrder.FILE)) {
      Frame event = null;
      try {
        for (Frame frame = frames.next(); frame != null; frame = frames.next()) {
          control.checkNotCancelled();
          boolean isEvent = frame.channel().topic().equals(Event.TOPIC);
          if (event != null) {
            boolean isTaken = !isEvent && Event.decode(event.data()).kind() == Event.Kind.TAKE;
            script.add(
                event.logTimeNs(), event.bytes(), isTaken ? inputs.apply(frame) : new byte[0]);
          }
          event = isEvent ? frame.copy() : null;
        }
      } catch (RecordingException cut) {
        // The verdict says that the log is incomplete.
      }
      // A last take or output has lost its message.
      if (event != null
          && !EnumSet.of(Event.Kind.TAKE, Event.Kind.OUTPUT)
              .contains(Event.decode(event.data()).kind())) {
        script.add(event.logTimeNs(), event.bytes(), new byte[0]);
      }
    }
  }

  void add(long timeNs, byte[] event, byte[] message) throws IOException {
    out.write(number.putLong(0, timeNs).array());
    for (byte[] part : List.of(event, message)) {
      out.write(number.putInt(0, part.length).array(), 0, Integer.BYTES);
      out.write(part);
    }
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}

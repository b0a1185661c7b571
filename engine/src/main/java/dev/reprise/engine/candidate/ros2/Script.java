package dev.reprise.engine.candidate.ros2;

import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.recording.delivery.Entity;
import dev.reprise.engine.recording.delivery.Event;
import dev.reprise.engine.recording.delivery.LogEvents;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.Recording;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * Writes what the tap is to feed: for each event its time, then its CDR and its message, each after
 * its length.
 */
final class Script implements AutoCloseable {
  /**
   * One that Reprise itself makes of a process.
   *
   * @param service empty for whichever has that type
   */
  record Request(String service, String type, byte[] cdr) {
    private static final byte[] SENDER = "reprise set-up".getBytes(StandardCharsets.US_ASCII);

    static boolean isAnsweredBy(Event output) {
      return Arrays.equals(Arrays.copyOf(output.info(), SENDER.length), SENDER);
    }
  }

  private final OutputStream out;
  private final ByteBuffer number = ByteBuffer.allocate(Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);

  Script(Path file) throws IOException {
    out = new BufferedOutputStream(Files.newOutputStream(file), 1 << 20);
  }

  /** The log as far as it is whole. Outputs are left out: the tap compares nothing. */
  static void ofLog(Recording log, Function<Frame, byte[]> inputs, Path file, RunControl control)
      throws IOException {
    try (Script script = new Script(file)) {
      LogEvents.forEach(
          log,
          (event, timeNs, message) -> {
            control.checkNotCancelled();
            script.add(
                timeNs,
                event.encode(),
                message != null && event.kind() == Event.Kind.TAKE
                    ? inputs.apply(message)
                    : new byte[0]);
          });
    }
  }

  void add(long timeNs, Event event) throws IOException {
    add(timeNs, event.encode(), new byte[0]);
  }

  void add(long timeNs, Request request, long sequence) throws IOException {
    add(
        timeNs,
        Event.input(Entity.Role.SERVICE, request.service(), request.type())
            .withValues(timeNs, timeNs, sequence)
            .withInfo(Request.SENDER)
            .encode(),
        request.cdr());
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

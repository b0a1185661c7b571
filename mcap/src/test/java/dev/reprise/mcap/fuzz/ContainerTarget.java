package dev.reprise.mcap.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.RecordingException;
import dev.reprise.mcap.container.open.Recordings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Opens and reads any bytes as a file. A read that ends cleanly must give the declared count. */
public final class ContainerTarget {
  private static final Path FILE = Path.of("input-" + ProcessHandle.current().pid());

  private ContainerTarget() {}

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    FrameOrder order = input.length % 2 == 0 ? FrameOrder.FILE : FrameOrder.LOG_TIME;
    try (Recording recording = Recordings.open(Files.write(FILE, input));
        FrameCursor cursor = recording.readAll(order)) {
      long frames = 0;
      while (cursor.next() != null) {
        frames++;
      }
      assertThat(recording.info().damage()).isNull();
      assertThat(frames).isEqualTo(recording.info().frameCount());
    } catch (RecordingException e) {
      assertThat(e).hasMessageContaining(FILE.toString());
    }
  }
}

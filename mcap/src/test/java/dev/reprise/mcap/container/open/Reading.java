package dev.reprise.mcap.container.open;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.RecordingException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** All that a cursor gave, and the message it ended with if it threw. */
public record Reading(List<Frame> frames, @Nullable String failure) {
  public static Reading of(FrameCursor cursor) {
    List<Frame> frames = new ArrayList<>();
    try (cursor) {
      for (Frame frame = cursor.next(); frame != null; frame = cursor.next()) {
        frames.add(frame.copy());
      }
      return new Reading(frames, null);
    } catch (RecordingException e) {
      return new Reading(frames, e.getMessage());
    }
  }

  public static Reading of(Path path, FrameOrder order) {
    try (Recording recording = Recordings.open(path)) {
      return of(recording.readAll(order));
    }
  }

  /** Asserts that the cursor reached its end. */
  public Reading clean() {
    assertThat(failure).isNull();
    return this;
  }

  public List<Long> logTimes() {
    return frames.stream().map(Frame::logTimeNs).toList();
  }

  public List<String> lines() {
    return frames.stream().map(Reading::line).toList();
  }

  /** Everything about a frame but its locator. */
  public static String line(Frame frame) {
    Channel channel = frame.channel();
    return "%s %s %s %s %s #%s %s %s %s"
        .formatted(
            channel.index(),
            channel.topic(),
            channel.messageEncoding(),
            Objects.hashCode(channel.schema()),
            new TreeMap<>(channel.metadata()),
            frame.sequence(),
            frame.logTimeNs(),
            frame.publishTimeNs(),
            HexFormat.of().formatHex(frame.bytes()));
  }
}

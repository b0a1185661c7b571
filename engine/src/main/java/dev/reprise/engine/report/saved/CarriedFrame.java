package dev.reprise.engine.report.saved;

import static java.util.Objects.requireNonNullElse;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.report.Compared;
import dev.reprise.engine.report.ReportedTopic;
import dev.reprise.engine.report.StoredFrame;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.RecordingException;
import dev.reprise.mcap.container.RecordingInfo;
import dev.reprise.mcap.container.Schema;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A frame that a report holds whole, as a recording of one frame, so that it decodes like any. */
public final class CarriedFrame implements Recording {
  private final Frame frame;
  private final Map<String, String> attachments;

  private CarriedFrame(Frame frame, Map<String, String> attachments) {
    this.frame = frame;
    this.attachments = attachments;
  }

  /**
   * That run's frame at the topic's first divergence, if the report holds it.
   *
   * @throws RepriseException if it is damaged
   */
  public static Optional<CarriedFrame> of(SavedReport report, ReportedTopic topic, Side side) {
    StoredFrame stored = topic.frame(side).orElse(null);
    if (stored == null || stored.dataBase64() == null) {
      return Optional.empty();
    }
    byte[] data = bytes(stored.dataBase64());
    if (requireNonNullElse(stored.length(), data.length) != data.length) {
      throw damaged();
    }
    StoredFrame.Definition type = stored.schema();
    Schema schema =
        type == null ? null : new Schema(type.name(), type.encoding(), bytes(type.dataBase64()));
    Channel channel = new Channel(0, topic.name(), stored.messageEncoding(), schema, Map.of());
    long timeNs = requireNonNullElse(stored.logTime(), 0L);
    Compared.TypeAttachments types = report.check().compared().typeAttachments();
    return Optional.of(
        new CarriedFrame(
            new Frame(channel, 0, timeNs, timeNs, MemorySegment.ofArray(data), 0),
            side == Side.BASELINE ? types.baseline() : types.candidate()));
  }

  public Frame frame() {
    return frame;
  }

  @Override
  public Path path() {
    return Path.of("report");
  }

  @Override
  public RecordingInfo info() {
    return new RecordingInfo(
        "report",
        List.of(),
        frame.data().byteSize(),
        "",
        "",
        Set.of(),
        List.of(frame.channel()),
        List.of(1L),
        frame.logTimeNs(),
        frame.logTimeNs(),
        List.of(),
        List.of(),
        List.of(),
        null);
  }

  @Override
  public FrameCursor readAll(FrameOrder order) {
    return read(order, _ -> true);
  }

  @Override
  public FrameCursor read(FrameOrder order, Predicate<Channel> wanted) {
    Queue<Frame> left = new ArrayDeque<>(wanted.test(frame.channel()) ? List.of(frame) : List.of());
    return new FrameCursor() {
      @Override
      public @Nullable Frame next() {
        return left.poll();
      }

      @Override
      public void close() {}
    };
  }

  @Override
  public Frame frameAt(long locator) {
    return frame;
  }

  @Override
  public Optional<byte[]> attachment(String name) {
    return Optional.ofNullable(attachments.get(name)).map(CarriedFrame::bytes);
  }

  @Override
  public void close() {}

  private static byte[] bytes(String base64) {
    try {
      return Base64.getDecoder().decode(base64);
    } catch (IllegalArgumentException notBase64) {
      throw damaged();
    }
  }

  private static RecordingException damaged() {
    return new RecordingException("the report's copy of this frame is damaged");
  }
}

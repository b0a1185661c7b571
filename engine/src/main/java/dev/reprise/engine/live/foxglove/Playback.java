package dev.reprise.engine.live.foxglove;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.text.Seconds;
import dev.reprise.engine.recording.LatchedFrames;
import dev.reprise.engine.recording.trace.TopicPattern;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.RecordingInfo;
import dev.reprise.mcap.encoding.Decoders;
import dev.reprise.mcap.schema.TypeCatalog;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;

/**
 * What to play of a recording, and how.
 *
 * @param topics patterns; none for all
 * @param waits whether to hold the start until a client subscribes
 */
public record Playback(
    List<String> topics,
    double rate,
    boolean loops,
    long startOffsetNs,
    long durationNs,
    boolean waits) {
  public Playback {
    if (!(rate > 0) || Double.isInfinite(rate)) {
      throw RepriseException.refused("--rate must be a number above 0, such as 0.5 or 2");
    }
    if (durationNs == 0) {
      throw RepriseException.refused("--duration must be more than 0 seconds");
    }
  }

  /**
   * Returns at the end, or once the control is stopped.
   *
   * @param onListening gets the server's URL
   * @return how many frames were played, whether or not anybody had subscribed to them
   */
  public long play(
      Recording recording,
      TypeCatalog types,
      Endpoint endpoint,
      RunControl control,
      Consumer<String> onListening) {
    RecordingInfo info = recording.info();
    info.warnings().forEach(warning -> control.log("WARNING: " + warning));
    List<Channel> chosen = choose(recording);
    try (Server server =
        new Server(endpoint, "Reprise: " + recording.path().getFileName(), control::log)) {
      Publisher publisher =
          new Publisher(
              server.hub(),
              chosen,
              Decoders.of(recording, types)::forChannel,
              channel -> LatchedFrames.suits(channel, info.frameCount(channel) == 1),
              control::log);
      if (chosen.stream()
          .noneMatch(channel -> publisher.carries(channel) && info.frameCount(channel) > 0)) {
        throw nothingToPlay(
            info,
            recording.path()
                + " has no frame"
                + (topics.isEmpty() ? "" : " on those topics")
                + " that a viewer could decode");
      }
      if (info.damage() != null) {
        control.log("WARNING: the recording is damaged, and plays only as far as it can be read");
      }
      control.log(
          "playing "
              + publisher.topicCount()
              + " topic(s)"
              + (waits ? ", once a client subscribes," : "")
              + " at:");
      onListening.accept(server.url());
      try {
        long frames = new Player(this, recording, server.hub(), publisher, control).play();
        if (info.damage() != null) {
          throw RepriseException.refused(info.damage());
        }
        server.finish();
        return frames;
      } finally {
        publisher.reportLeftOut();
      }
    }
  }

  /** Those with the most frames come first, and so decide the type of a topic that has several. */
  private List<Channel> choose(Recording recording) {
    RecordingInfo info = recording.info();
    Set<String> names = TopicPattern.select(topics, recording);
    long lengthNs = info.endNs() - info.startNs();
    if (Long.compareUnsigned(startOffsetNs, lengthNs) > 0) {
      throw nothingToPlay(
          info,
          "--start-offset is past the end of "
              + recording.path()
              + ", which lasts "
              + Seconds.text(lengthNs)
              + " s");
    }
    return info.channels().stream()
        .filter(channel -> names.contains(channel.topic()))
        .sorted(Comparator.<Channel>comparingLong(info::frameCount).reversed())
        .toList();
  }

  private static RepriseException nothingToPlay(RecordingInfo info, String reason) {
    return RepriseException.refused(Objects.requireNonNullElse(info.damage(), reason));
  }
}

package dev.reprise.engine.diff;

import dev.reprise.engine.compare.Run;
import dev.reprise.engine.outcome.RepriseException;
import dev.reprise.engine.trace.Reserved;
import dev.reprise.engine.trace.RunManifest;
import dev.reprise.engine.trace.TimeSpan;
import dev.reprise.engine.trace.TraceNames;
import dev.reprise.mcap.codec.Decoders;
import dev.reprise.mcap.codec.Decoding;
import dev.reprise.mcap.recording.Frame;
import dev.reprise.mcap.recording.FrameCursor;
import dev.reprise.mcap.recording.FrameOrder;
import dev.reprise.mcap.recording.Recording;
import dev.reprise.mcap.recording.RecordingInfo;
import dev.reprise.mcap.types.TypeCatalog;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One of the two recordings, with what lining it up needs to know. */
final class Source {
  /** Messages logged before a simulator's first clock tick have time 0, far from the real start. */
  private static final long LONGEST_START_NS = TimeUnit.DAYS.toNanos(1);

  /**
   * A topic's first frame.
   *
   * @param stampNs empty where the topic has no stamp, or leaves it at zero
   */
  record First(long logTimeNs, OptionalLong stampNs) {}

  final Recording recording;
  final Decoders decoders;
  final @Nullable RunManifest manifest;
  private final SortedMap<String, Long> frameCounts = new TreeMap<>();
  private final Map<String, First> firsts = new HashMap<>();
  private final TimeSpan span;

  Source(Recording recording, TypeCatalog types) {
    RecordingInfo info = recording.info();
    String damage = info.damage();
    if (damage != null) {
      throw RepriseException.refused(damage);
    }
    this.recording = recording;
    decoders = Decoders.of(recording, types);
    manifest = RunManifest.read(recording).orElse(null);
    info.channels().stream()
        .filter(channel -> !Reserved.isReserved(channel))
        .forEach(
            channel -> frameCounts.merge(channel.topic(), info.frameCount(channel), Long::sum));
    span = withoutLeadingZeros(TimeSpan.of(recording));
  }

  String name() {
    return recording.path().toString();
  }

  Set<String> topics() {
    return frameCounts.keySet();
  }

  long frames(String topic) {
    return frameCounts.getOrDefault(topic, 0L);
  }

  TimeSpan span() {
    return span;
  }

  /** Empty for a topic without frames. */
  Optional<First> first(String topic) {
    if (frames(topic) > 0 && !firsts.containsKey(topic)) {
      try (FrameCursor frames =
          recording.read(FrameOrder.LOG_TIME, channel -> channel.topic().equals(topic))) {
        Frame first = frames.next();
        if (first != null) {
          OptionalLong stampNs = stampNs(first);
          // A run on simulated time may really begin at zero.
          Frame second = stampNs.orElse(-1) == 0 ? frames.next() : null;
          boolean unset =
              stampNs.orElse(-1) == 0 && (second == null || stampNs(second).orElse(0) == 0);
          firsts.put(topic, new First(first.logTimeNs(), unset ? OptionalLong.empty() : stampNs));
        }
      }
    }
    return Optional.ofNullable(firsts.get(topic));
  }

  Stream<Decoding> decodings(String topic) {
    return recording.info().channels().stream()
        .filter(channel -> channel.topic().equals(topic))
        .map(decoders::forChannel);
  }

  OptionalLong stampNs(Frame frame) {
    return Stamps.of(frame, decoders.forChannel(frame.channel()));
  }

  /**
   * The run on the clock of these topics' stamps. It reads them all. A run goes on after its stamps
   * cease, so its log times count too.
   */
  TimeSpan stampSpan(Set<String> topics) {
    java.util.LongSummaryStatistics stamps = new java.util.LongSummaryStatistics();
    try (FrameCursor frames =
        recording.read(FrameOrder.FILE, channel -> topics.contains(channel.topic()))) {
      for (Frame frame = frames.next(); frame != null; frame = frames.next()) {
        stampNs(frame).ifPresent(stamps);
      }
    }
    for (String topic : topics) {
      First first = first(topic).orElseThrow();
      long toStampsNs = first.stampNs().orElseThrow() - first.logTimeNs();
      stamps.accept(span.startNs() + toStampsNs);
      stamps.accept(span.endNs() + toStampsNs);
    }
    return new TimeSpan(stamps.getMin(), stamps.getMax());
  }

  Run run(FrameCursor frames) {
    return new Run(
        recording.info().channels(),
        frames,
        decoders::forChannel,
        manifest == null ? null : TraceNames.read(recording),
        manifest == null ? Map.of() : manifest.graph().producers(),
        () -> false);
  }

  private TimeSpan withoutLeadingZeros(TimeSpan whole) {
    if (whole.startNs() != 0 || Long.compareUnsigned(whole.endNs(), LONGEST_START_NS) <= 0) {
      return whole;
    }
    try (FrameCursor frames =
        recording.read(FrameOrder.LOG_TIME, channel -> !Reserved.isReserved(channel))) {
      for (Frame frame = frames.next(); frame != null; frame = frames.next()) {
        if (frame.logTimeNs() != 0) {
          return Long.compareUnsigned(frame.logTimeNs(), LONGEST_START_NS) > 0
              ? new TimeSpan(frame.logTimeNs(), whole.endNs())
              : whole;
        }
      }
    }
    return whole;
  }
}

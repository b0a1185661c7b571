package dev.reprise.engine.candidate.recording;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.compare.Run;
import dev.reprise.engine.compare.match.ImpliedMatching;
import dev.reprise.engine.compare.match.Matching;
import dev.reprise.engine.meaning.Times;
import dev.reprise.engine.recording.index.FrameIndex;
import dev.reprise.engine.recording.trace.Coverage;
import dev.reprise.engine.recording.trace.RecorderHealth;
import dev.reprise.engine.recording.trace.RecorderStamp;
import dev.reprise.engine.recording.trace.ReplayGrade;
import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.engine.recording.trace.RunManifest;
import dev.reprise.engine.recording.trace.TimeSpan;
import dev.reprise.engine.recording.trace.TraceNames;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.RecordingInfo;
import dev.reprise.mcap.encoding.Decoders;
import dev.reprise.mcap.encoding.Decoding;
import dev.reprise.mcap.encoding.cdr.CdrDecoder;
import dev.reprise.mcap.encoding.cerulion.SchemasAttachment;
import dev.reprise.mcap.encoding.ros1.Ros1Decoder;
import dev.reprise.mcap.encoding.value.Decoder;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.SchemaException;
import dev.reprise.mcap.schema.TypeCatalog;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One of the two recordings, with what lining it up needs to know. */
final class Source implements AutoCloseable {
  /** Messages logged before a simulator's first clock tick have time 0, far from the real start. */
  private static final long LONGEST_START_NS = TimeUnit.DAYS.toNanos(1);

  private static final String RECORD_OUT_LIBRARY = "cerulion_resim_record_out";

  /**
   * A topic's first frame.
   *
   * @param stampNs empty where the topic has no stamp, or leaves it at zero
   */
  record First(long logTimeNs, OptionalLong stampNs) {}

  final Recording recording;
  final Decoders decoders;
  final @Nullable RunManifest manifest;

  /** Only where Cerulion wrote the trace, which cannot be followed among the frames. */
  final @Nullable FrameIndex index;

  private final SortedMap<String, Long> frameCounts = new TreeMap<>();
  private final Map<String, First> firsts = new HashMap<>();
  private final Map<String, List<Channel>> channelsByTopic;
  private final TimeSpan span;
  private final RunControl control;

  Source(Recording recording, TypeCatalog types, RunControl control) {
    RecordingInfo info = recording.info();
    String damage = info.damage();
    if (damage != null) {
      throw RepriseException.refused(damage);
    }
    this.recording = recording;
    this.control = control;
    decoders = Decoders.of(recording, types);
    manifest = RunManifest.read(recording).orElse(null);
    channelsByTopic = info.channels().stream().collect(Collectors.groupingBy(Channel::topic));
    info.channels().stream()
        .filter(channel -> !Reserved.isReserved(channel))
        .forEach(
            channel -> frameCounts.merge(channel.topic(), info.frameCount(channel), Long::sum));
    span = withoutLeadingZeros(TimeSpan.of(recording));
    index =
        manifest == null && ReplayGrade.hasTrace(info) ? FrameIndex.of(recording, control) : null;
  }

  /** Whether it is what Cerulion's {@code --record-out} writes: re-executed frames and no more. */
  static boolean isRecordOut(Recording recording) {
    return recording.info().library().equals(RECORD_OUT_LIBRARY);
  }

  /** The definitions that it holds, for a record-out file, which need not repeat them. */
  TypeCatalog lend(TypeCatalog types) {
    try {
      return types.withEmbedded(
          recording
              .attachment(SchemasAttachment.NAME)
              .map(SchemasAttachment::read)
              .orElse(List.of()),
          SchemasAttachment.NAME);
    } catch (SchemaException unreadable) {
      // This recording's own topics say so.
      return types;
    }
  }

  long traceFormat() {
    return RecorderStamp.read(recording).traceFormat();
  }

  /** With the steps that its trace lacks as one more loss. */
  RecorderHealth health() {
    RecorderHealth health = RecorderHealth.read(recording);
    long missingSteps = index == null ? 0 : index.outline().missingSteps();
    return missingSteps == 0
        ? health
        : health.withLoss(Reserved.TRACE, new RecorderHealth.Loss(missingSteps, 1, false));
  }

  /**
   * Refuses damage, a lost worker, and a health stamp that cannot be read and so could hide a loss.
   */
  void requireWhole() {
    RecorderHealth health = health();
    if (health.malformed()) {
      throw RepriseException.refused(
          name() + " is damaged: its " + health.attachmentName() + " is not a JSON object");
    }
    if (index != null) {
      index
          .damage()
          .ifPresent(
              damage -> {
                throw RepriseException.refused(damage);
              });
      index
          .outline()
          .problem()
          .ifPresent(
              problem -> {
                throw unfit(problem);
              });
    }
  }

  RepriseException unfit(String problem) {
    return RepriseException.refused(name() + " cannot be judged: " + problem);
  }

  /** What Cerulion's recorder lost, missed or could not count. */
  List<String> recorderWarnings() {
    if (manifest != null) {
      return List.of();
    }
    RecorderHealth health = health();
    List<String> warnings = new ArrayList<>(health.problems(recording.info()));
    warnings.addAll(Coverage.read(recording).gaps());
    health
        .uncountedTopics()
        .forEach(
            topic ->
                warnings.add(
                    topic + " has several writers, so the recorder could not count its losses"));
    if (health.json() == null && !RecorderStamp.read(recording).cerulionVersion().isEmpty()) {
      warnings.add("it has no health report, so it cannot be shown to have lost nothing");
    }
    return warnings.stream().map(warning -> name() + ": " + warning).toList();
  }

  @Override
  public void close() {
    if (index != null) {
      index.close();
    }
    recording.close();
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
    return channels(topic).map(decoders::forChannel);
  }

  /** What the types of a topic here, and of its partner in another run, say goes with which. */
  Matching impliedMatching(String topic, Source other, String otherTopic) {
    Optional<MessageType> type = type(topic);
    Optional<MessageType> otherType = other.type(otherTopic);
    Set<String> encodings =
        Stream.concat(channels(topic), other.channels(otherTopic))
            .map(Channel::messageEncoding)
            .collect(Collectors.toSet());
    return type.isEmpty() || otherType.isEmpty()
        ? Matching.BY_POSITION
        : ImpliedMatching.of(
            type.get(),
            otherType.get(),
            encodings.equals(Set.of(Ros1Decoder.MESSAGE_ENCODING, CdrDecoder.MESSAGE_ENCODING)));
  }

  /** Passes a topic's frames in log-time order, for as long as the action returns true. */
  void readWhile(String topic, Predicate<Frame> action) {
    try (FrameCursor frames =
        recording.read(FrameOrder.LOG_TIME, channel -> channel.topic().equals(topic))) {
      for (Frame frame = frames.next();
          frame != null && action.test(frame);
          frame = frames.next()) {
        control.checkNotCancelled();
      }
    }
  }

  /**
   * For a topic whose first frame has a stamp. It reads nothing if the run ends too early for that.
   */
  boolean hasStampNear(String topic, long wantedNs, long windowNs) {
    First first = first(topic).orElseThrow();
    AtomicLong latestNs = new AtomicLong(first.stampNs().orElseThrow());
    if (wantedNs - latestNs.get() - windowNs <= span.endNs() - first.logTimeNs()) {
      readWhile(
          topic,
          frame -> {
            stampNs(frame).ifPresent(latestNs::set);
            return wantedNs - latestNs.get() > windowNs;
          });
    }
    return Math.abs(wantedNs - latestNs.get()) <= windowNs;
  }

  private Optional<MessageType> type(String topic) {
    return decodings(topic)
        .flatMap(decoding -> Stream.ofNullable(decoding.decoder()))
        .map(Decoder::type)
        .findFirst();
  }

  private Stream<Channel> channels(String topic) {
    return channelsByTopic.getOrDefault(topic, List.of()).stream();
  }

  OptionalLong stampNs(Frame frame) {
    return Times.stampNs(frame, decoders.forChannel(frame.channel()));
  }

  /**
   * The run on the clock of these topics' stamps. It reads them all. A run goes on after its stamps
   * cease, so its log times count too.
   */
  TimeSpan stampSpan(Set<String> topics) {
    LongSummaryStatistics stamps = new LongSummaryStatistics();
    forEachStamp(
        topics,
        (_, stampNs) -> {
          if (stampNs != 0) {
            stamps.accept(stampNs);
          }
        });
    for (String topic : topics) {
      First first = first(topic).orElseThrow();
      long toStampsNs = first.stampNs().orElseThrow() - first.logTimeNs();
      stamps.accept(span.startNs() + toStampsNs);
      stamps.accept(span.endNs() + toStampsNs);
    }
    return new TimeSpan(stamps.getMin(), stamps.getMax());
  }

  void forEachStamp(Set<String> topics, ObjLongConsumer<Frame> action) {
    try (FrameCursor frames =
        recording.read(FrameOrder.FILE, channel -> topics.contains(channel.topic()))) {
      for (Frame frame = frames.next(); frame != null; frame = frames.next()) {
        control.checkNotCancelled();
        OptionalLong stampNs = stampNs(frame);
        if (stampNs.isPresent()) {
          action.accept(frame, stampNs.getAsLong());
        }
      }
    }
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

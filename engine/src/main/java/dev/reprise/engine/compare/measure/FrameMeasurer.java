package dev.reprise.engine.compare.measure;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.compare.cerulion.FrameHeaders;
import dev.reprise.engine.compare.match.Matching;
import dev.reprise.engine.compare.metric.Metric;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.verdict.FieldDifference;
import dev.reprise.engine.compare.verdict.PlaceDifference;
import dev.reprise.engine.compare.verdict.SchemaChange;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.encoding.Decoding;
import dev.reprise.mcap.encoding.cdr.CdrDecoder;
import dev.reprise.mcap.encoding.cdr.UndeclaredTail;
import dev.reprise.mcap.encoding.value.DecodeException;
import dev.reprise.mcap.encoding.value.DecodedFrame;
import dev.reprise.mcap.encoding.value.Decoder;
import java.lang.foreign.MemorySegment;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Measures the pairs of one topic. Equal bytes are not decoded unless a metric needs their values
 * or the schemas differ.
 */
public final class FrameMeasurer {
  /** Larger frames get no {@link NumberLayout}, because that keeps a copy of the frame. */
  private static final int MAX_SHAPE_BYTES = 8 << 20;

  private record Shape(
      int baselineChannel, int candidateChannel, NumberLayout layout, NumberErrors errors) {}

  private record Decoded(DecodedFrame baseline, DecodedFrame candidate) {}

  private final Function<Channel, Decoding> baselineDecodings;
  private final Function<Channel, Decoding> candidateDecodings;
  private final MeasureOptions options;
  private final FieldPaths fields;
  private final PartMeasurer parts;
  private final Matching matching;
  private final boolean ruleAllowsReordering;
  private final Map<String, Long> reorderedFrames = new LinkedHashMap<>();
  private final @Nullable NumberCollector numbers;
  private final boolean decodesEqualFrames;
  private final FrameHeaders headers = new FrameHeaders();
  private final Map<List<Integer>, ChannelPair> channelPairs = new LinkedHashMap<>();
  private final IdentityHashMap<Channel, Boolean> unsureTails = new IdentityHashMap<>();
  private final Function<FieldPaths, Set<Metric>> wanted;
  private @Nullable Shape shape;
  private @Nullable ChannelPair latestPair;
  private int latestBaselineChannel;
  private int latestCandidateChannel;

  /**
   * @param probes the metrics wanted for each field; null if there are none
   * @param written what the tolerance file says goes with which
   */
  public FrameMeasurer(
      Function<Channel, Decoding> baselineDecodings,
      Function<Channel, Decoding> candidateDecodings,
      MeasureOptions options,
      @Nullable TopicProbes probes,
      String topic,
      Matching written) {
    wanted = probes == null ? _ -> Set.of() : field -> field.wanted(probes.wanted());
    decodesEqualFrames = probes != null && probes.inEqualFrames();
    numbers = probes == null ? null : new NumberCollector(wanted);
    this.baselineDecodings = baselineDecodings;
    this.candidateDecodings = candidateDecodings;
    this.options = options;
    parts = new PartMeasurer(probes != null);

    matching = options.matching(topic).and(written);
    ruleAllowsReordering = !written.arrays().isEmpty();
    fields = FieldPaths.root(new ArrayKeys(matching));
  }

  /** Whether a metric needs the values of frames whose bytes are equal. */
  public boolean decodesEqualFrames() {
    return decodesEqualFrames;
  }

  public Decoding decoding(Side side, Channel channel) {
    return (side == Side.BASELINE ? baselineDecodings : candidateDecodings).apply(channel);
  }

  /**
   * @param samePlace whether both frames have the same index in their topics
   */
  public FrameDifference measure(Frame baseline, Frame candidate, boolean samePlace) {
    ChannelPair channels = channels(baseline.channel(), candidate.channel());
    boolean sequences = options.sequences() && samePlace;
    int firstByte = firstDifferingByte(baseline, candidate, sequences);
    boolean equal = firstByte == FrameDifference.SAME_BYTES && channels.sameFormat();
    if (equal && !decodesEqualFrames) {
      return FrameDifference.NONE;
    }
    try {
      Decoded both = decode(baseline, candidate, equal);
      DecodedFrame one = both.baseline();
      DecodedFrame other = both.candidate();
      DifferenceList found = new DifferenceList(baseline.data(), candidate.data(), parts);
      walk(both, sequences, found, numbers);
      List<FieldDifference> differences = found.inFrameOrder();
      boolean reordered = !found.reorderedArrays().isEmpty();
      found.reorderedArrays().forEach(array -> reorderedFrames.merge(array, 1L, Long::sum));
      if (reordered && !differences.isEmpty() && firstByte != FrameDifference.SAME_BYTES) {
        firstByte = differences.getFirst().firstByte();
      }
      Map<String, Integer> packed = found.packedEncodingBytes();
      boolean otherLayout = !packed.isEmpty() || (reordered && ruleAllowsReordering);
      return new FrameDifference(
          firstByte,
          differences.isEmpty() && !otherLayout
              ? firstByte
              : EncodingDiff.firstByte(baseline, one, candidate, other, differences, otherLayout),
          differences,
          numbers == null ? List.of() : numbers.finish(),
          parts.finish(),
          packed,
          numbers == null ? Map.of() : numbers.takePoses(),
          "",
          firstByte != FrameDifference.SAME_BYTES || !differences.isEmpty(),
          reordered);
    } catch (DecodeException undecodable) {
      if (numbers != null) {
        numbers.discard();
      }
      return new FrameDifference(
          firstByte,
          firstByte,
          List.of(),
          List.of(),
          List.of(),
          Map.of(),
          Map.of(),
          "cannot be decoded: " + undecodable.getMessage(),
          !equal,
          false);
    }
  }

  /** Every place where two frames differ. {@link #measure} must have found fields that do. */
  public void listPlaces(
      Frame baseline, Frame candidate, boolean samePlace, Consumer<PlaceDifference> sink) {
    walk(
        decode(baseline, candidate, false),
        options.sequences() && samePlace,
        new PlaceLister(sink),
        null);
  }

  /**
   * Whether {@link #measure} is sure to find nothing in two frames at the same place. It decodes
   * nothing.
   */
  public boolean isUnremarkable(Frame baseline, Frame candidate) {
    return !decodesEqualFrames
        && firstDifferingByte(baseline, candidate, options.sequences())
            == FrameDifference.SAME_BYTES
        && channels(baseline.channel(), candidate.channel()).sameFormat();
  }

  /**
   * Null unless both frames have the shape that was learned last, and differ in finite numbers
   * alone.
   */
  public @Nullable NumberErrors measureNumbers(Frame baseline, Frame candidate, boolean samePlace) {
    return shape != null
            && shape.baselineChannel() == baseline.channel().index()
            && shape.candidateChannel() == candidate.channel().index()
            && shape
                .layout()
                .measure(
                    baseline.data(),
                    candidate.data(),
                    options.sequences() && samePlace,
                    options.headerTimes(),
                    shape.errors())
        ? shape.errors()
        : null;
  }

  /** Learns the {@link NumberLayout} of the baseline frame, if the channels allow one. */
  public void learnShape(Frame baseline, Frame candidate) {
    ChannelPair channels = channels(baseline.channel(), candidate.channel());
    Decoder decoder = channels.baseline().decoder();
    if (channels.sameFormat()
        && decoder != null
        && channels.candidate().decoder() != null
        && baseline.data().byteSize() <= MAX_SHAPE_BYTES
        && decoder.hasPlainNumbers(baseline.data())) {
      try {
        NumberLayout layout =
            NumberLayout.of(baseline, decoder.decode(baseline.data()), fields, wanted);
        shape =
            layout == null
                ? null
                : new Shape(
                    baseline.channel().index(),
                    candidate.channel().index(),
                    layout,
                    layout.newErrors());
      } catch (DecodeException measuredInFull) {
        shape = null;
      }
    }
  }

  public Matching matching() {
    return matching;
  }

  /** For each array, in how many pairs so far its elements did not pair by index. */
  public Map<String, Long> reorderedFrames() {
    return reorderedFrames;
  }

  /** Over all the channels whose frames were paired so far. */
  public List<SchemaChange> schemaChanges() {
    return channelPairs.values().stream()
        .flatMap(pair -> pair.changes().stream())
        .distinct()
        .toList();
  }

  /** Why some of those channels have no fields, or empty. */
  public String undecodable() {
    return channelPairs.values().stream()
        .map(ChannelPair::undecodable)
        .filter(reason -> !reason.isEmpty())
        .findFirst()
        .orElse("");
  }

  /** The paths of the fields that were met in decoded frames, each before those inside it. */
  public List<String> fieldsSeen() {
    return fields.descendants().filter(path -> !path.startsWith("(")).toList();
  }

  private Decoded decode(Frame baseline, Frame candidate, boolean equal) {
    ChannelPair channels = channels(baseline.channel(), candidate.channel());
    DecodedFrame one = channels.baseline().decode(baseline.data());
    DecodedFrame other = equal ? one : channels.candidate().decode(candidate.data());
    return tailMayBeField(baseline, channels.baseline(), one)
            || tailMayBeField(candidate, channels.candidate(), other)
        ? new Decoded(withTail(baseline, one), withTail(candidate, other))
        : new Decoded(one, other);
  }

  private void walk(
      Decoded both, boolean sequences, DifferenceSink found, @Nullable NumberCollector collector) {
    new ValueDiff(found, collector)
        .structs(fields, both.baseline().fields(), both.candidate().fields());
    if (sequences) {
      headerField(found, "sequence", both.baseline(), both.candidate());
    }
    if (options.headerTimes()) {
      headerField(found, "timestamp_ns", both.baseline(), both.candidate());
    }
  }

  private boolean tailMayBeField(Frame frame, Decoding decoding, DecodedFrame decoded) {
    return isCdr(frame)
        && !UndeclaredTail.isZero(frame.data(), decoded)
        && unsureTails.computeIfAbsent(
            frame.channel(),
            channel ->
                UndeclaredTail.mayHoldFields(channel, requireNonNull(decoding.decoder()).type()));
  }

  private static boolean isCdr(Frame frame) {
    return frame.channel().messageEncoding().equals(CdrDecoder.MESSAGE_ENCODING);
  }

  private static DecodedFrame withTail(Frame frame, DecodedFrame decoded) {
    return isCdr(frame) ? UndeclaredTail.asField(frame.data(), decoded) : decoded;
  }

  private void headerField(
      DifferenceSink found, String name, DecodedFrame one, DecodedFrame other) {
    if (one.header().get(name) != null && other.header().get(name) != null) {
      String shown = "(frame " + name + ")";
      new ValueDiff(found, null)
          .visit(fields.child(shown), shown, one.header().get(name), other.header().get(name));
    }
  }

  private int firstDifferingByte(Frame baseline, Frame candidate, boolean sequences) {
    MemorySegment one = baseline.data();
    MemorySegment other = candidate.data();
    int first = (int) one.mismatch(other);
    int ignoredFrom = sequences ? FrameHeaders.TIMES_OFFSET : FrameHeaders.SEQUENCE_OFFSET;
    if (options.headerTimes() || first < ignoredFrom) {
      return first;
    }
    int headerBytes = headers.headerBytes(baseline);
    if (first >= headerBytes || headerBytes != headers.headerBytes(candidate)) {
      return first;
    }
    int inPayload = (int) one.asSlice(headerBytes).mismatch(other.asSlice(headerBytes));
    return inPayload < 0 ? FrameDifference.SAME_BYTES : headerBytes + inPayload;
  }

  private ChannelPair channels(Channel baseline, Channel candidate) {
    if (latestPair == null
        || baseline.index() != latestBaselineChannel
        || candidate.index() != latestCandidateChannel) {
      latestBaselineChannel = baseline.index();
      latestCandidateChannel = candidate.index();
      latestPair =
          channelPairs.computeIfAbsent(
              List.of(baseline.index(), candidate.index()),
              _ ->
                  ChannelPair.of(
                      baseline,
                      baselineDecodings.apply(baseline),
                      candidate,
                      candidateDecodings.apply(candidate),
                      matching.acrossRosVersions()));
    }
    return latestPair;
  }
}

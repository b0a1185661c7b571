package dev.reprise.engine.candidate.recording;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.text.Seconds;
import dev.reprise.engine.compare.ComparisonPlan;
import dev.reprise.engine.compare.cerulion.FrameHeaders;
import dev.reprise.engine.compare.pair.NearestPairer;
import dev.reprise.engine.compare.pair.NumberedFrame;
import dev.reprise.engine.compare.pair.Overlap;
import dev.reprise.engine.compare.pair.Pairer;
import dev.reprise.engine.compare.pair.Pairing;
import dev.reprise.engine.compare.pair.PositionPairer;
import dev.reprise.engine.compare.pair.QueueBudget;
import dev.reprise.engine.compare.pair.RealigningPairer;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.pair.Streams;
import dev.reprise.engine.recording.trace.TimeSpan;
import dev.reprise.mcap.schema.yaml.Suggestions;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiPredicate;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Puts two recordings on one clock, and chooses each topic's way of pairing. */
final class Alignment {
  private final DiffRequest request;
  private final Source baseline;
  private final Source candidate;
  private final TopicChoice topics;
  private final FrameHeaders headers = new FrameHeaders();
  private final long logShiftNs;
  private final long stampShiftNs;
  private final Set<String> stamped;
  private final Overlap logOverlap;
  private final Overlap stampOverlap;
  private final BiPredicate<Side, NumberedFrame> stampedAtEnd;

  Alignment(DiffRequest request, Source baseline, Source candidate, TopicChoice topics) {
    this.request = request;
    this.baseline = baseline;
    this.candidate = candidate;
    this.topics = topics;
    boolean byStamp = request.pairBy() == DiffRequest.PairBy.STAMP;
    long startShiftNs = isReplay() ? 0 : baseline.span().startNs() - candidate.span().startNs();
    long alignedStampsNs = 0;
    String alignOn = request.alignOn();
    if (alignOn != null) {
      Source.First one = anchor(baseline, alignOn);
      Source.First other = anchor(candidate, topics.candidateName(alignOn));
      startShiftNs = one.logTimeNs() - other.logTimeNs();
      alignedStampsNs =
          one.stampNs().isPresent() && other.stampNs().isPresent()
              ? one.stampNs().getAsLong() - other.stampNs().getAsLong()
              : startShiftNs;
    }
    logShiftNs = startShiftNs + (byStamp ? 0 : request.offsetNs());
    stampShiftNs = byStamp ? alignedStampsNs + request.offsetNs() : 0;
    stamped =
        topics.chosen().stream()
            .filter(topic -> (byStamp || findsGapsByStamp(topic)) && hasStamps(topic))
            .collect(Collectors.toSet());
    logOverlap = overlap(baseline.span(), candidate.span(), logShiftNs);
    if (byStamp && request.overlapOnly() && !stamped.isEmpty()) {
      Set<String> renamed = stamped.stream().map(topics::candidateName).collect(Collectors.toSet());
      stampOverlap =
          overlap(baseline.stampSpan(stamped), candidate.stampSpan(renamed), stampShiftNs);
      RunEnds recorded = new RunEnds(baseline, stamped, stampOverlap, 0);
      RunEnds replayed = new RunEnds(candidate, renamed, stampOverlap, stampShiftNs);
      stampedAtEnd = (side, frame) -> (side == Side.BASELINE ? recorded : replayed).holds(frame);
    } else {
      stampOverlap = logOverlap;
      stampedAtEnd = (_, _) -> true;
    }
  }

  long logShiftNs() {
    return logShiftNs;
  }

  /** Whether nothing was asked for that moves one run against the other. */
  boolean isStepByStep() {
    return request.pairBy() == DiffRequest.PairBy.POSITION
        && request.offsetNs() == 0
        && request.alignOn() == null;
  }

  /**
   * Whether the candidate was re-executed on the baseline's clock, so that its times must agree
   * too.
   */
  boolean isReplay() {
    return Source.isRecordOut(candidate.recording)
        && !Source.isRecordOut(baseline.recording)
        && isStepByStep()
        && !request.overlapOnly();
  }

  /**
   * @param keepPlaces whether a dropped frame should make those after it differ, and not be passed
   *     over. It is heeded only where either way fails
   */
  ComparisonPlan.Topic plan(String topic, boolean keepPlaces) {
    boolean inPlace =
        keepPlaces
            && isStepByStep()
            && !request.overlapOnly()
            && request.strictness().unpairedShare() == 0;
    return new ComparisonPlan.Topic(
        topic,
        topics.candidateName(topic),
        clock(topic),
        inPlace ? PositionPairer::new : new TopicPairing(topic));
  }

  /** The pairers that look ahead, and so need to know how many frames will come. */
  private final class TopicPairing implements Pairing {
    private final String topic;

    TopicPairing(String topic) {
      this.topic = topic;
    }

    @Override
    public Pairer ofTopic(Pairer.Sink sink, QueueBudget budget) {
      return pairer(
          topic,
          baseline.frames(topic),
          candidate.frames(topics.candidateName(topic)),
          sink,
          budget);
    }

    @Override
    public IntFunction<Pairer> ofStreams(
        Streams streams, long pairedFrames, Pairer.Sink sink, QueueBudget budget) {
      streams.survey(
          (side, count) -> {
            AtomicLong index = new AtomicLong();
            (side == Side.BASELINE ? baseline : candidate)
                .readWhile(
                    side == Side.BASELINE ? topic : topics.candidateName(topic),
                    frame -> {
                      if (index.getAndIncrement() >= pairedFrames) {
                        count.accept(frame);
                      }
                      return true;
                    });
          });
      return stream ->
          pairer(
              topic,
              streams.frames(stream, Side.BASELINE),
              streams.frames(stream, Side.CANDIDATE),
              sink,
              budget);
    }
  }

  /** Topics that were to be paired by stamp and have none. */
  List<String> withoutStamps() {
    return request.pairBy() != DiffRequest.PairBy.STAMP
        ? List.of()
        : common().filter(topic -> !stamped.contains(topic)).toList();
  }

  String describe() {
    String start =
        request.alignOn() == null
            ? "each run's start"
            : "the first message of " + request.alignOn();
    String offset =
        request.offsetNs() == 0 ? "" : ", offset " + Seconds.text(request.offsetNs()) + " s";
    String window = ", within " + Seconds.text(request.windowNs()) + " s";
    return switch (request.pairBy()) {
          case POSITION -> "by position";
          case TIME -> "by time since " + start + offset + window;
          case STAMP ->
              "by header stamp"
                  + (request.alignOn() == null ? "" : " since " + start)
                  + offset
                  + window;
        }
        + (request.overlapOnly() ? ", where both runs overlap" : "");
  }

  /** What to try when frames find no partner. */
  String advice() {
    String busiest =
        common()
            .max(
                Comparator.<String, Boolean>comparing(stamped::contains)
                    .thenComparingLong(baseline::frames))
            .orElse(null);
    if (topics.chosen().isEmpty() && !topics.leftOut().isEmpty()) {
      return "every topic was excluded";
    }
    if (busiest == null) {
      return "the recordings share no compared topic that has frames; if topics were renamed, add"
          + " --map OLD=NEW";
    }
    boolean stampsAgree = stampsAgree(busiest);
    if (stampsAgree && request.pairBy() != DiffRequest.PairBy.STAMP) {
      return "the stamps of "
          + busiest
          + " are on one clock, so try --pair-by stamp"
          + (request.overlapOnly()
              ? ""
              : ", with --overlap-only if the runs started or ended at different moments")
          + "; --allow-unpaired 5% lets a share of frames go unpaired";
    }
    if (request.pairBy() == DiffRequest.PairBy.POSITION && !request.overlapOnly()) {
      return "if the runs only started or ended at different moments, try --pair-by time"
          + " --overlap-only, with --align-on TOPIC or --offset S; --allow-unpaired 5% lets"
          + " a share of frames go unpaired";
    }
    Source.First one = baseline.first(busiest).orElseThrow();
    Source.First other = candidate.first(topics.candidateName(busiest)).orElseThrow();
    long gapNs =
        stamped.contains(busiest)
            ? one.stampNs().orElseThrow() - other.stampNs().orElseThrow() - stampShiftNs
            : one.logTimeNs() - other.logTimeNs() - logShiftNs;
    return (gapNs == 0 || stampsAgree
            ? ""
            : "--offset "
                + Seconds.text(request.offsetNs() + gapNs)
                + " lines up the first frames of "
                + busiest
                + "; ")
        + (request.overlapOnly() ? "" : "--overlap-only leaves out the time that one run lacks; ")
        + "--window S pairs frames further apart; --allow-unpaired 5% lets a share of frames go"
        + " unpaired";
  }

  /** Whether the run that starts later has its first stamp where the other has one too. */
  private boolean stampsAgree(String topic) {
    if (!hasStamps(topic)) {
      return false;
    }
    String renamed = topics.candidateName(topic);
    long baselineNs = baseline.first(topic).orElseThrow().stampNs().orElseThrow();
    long candidateNs = candidate.first(renamed).orElseThrow().stampNs().orElseThrow();
    return baselineNs <= candidateNs + stampShiftNs
        ? baseline.hasStampNear(topic, candidateNs + stampShiftNs, request.windowNs())
        : candidate.hasStampNear(renamed, baselineNs - stampShiftNs, request.windowNs());
  }

  private Pairer pairer(
      String topic,
      long baselineFrames,
      long candidateFrames,
      Pairer.Sink sink,
      QueueBudget budget) {
    if (request.pairBy() != DiffRequest.PairBy.POSITION) {
      Pairer.Sink withoutEnds =
          stamped.contains(topic)
              ? stampOverlap.after(sink, stampedAtEnd)
              : logOverlap.after(sink, (_, _) -> true);
      return new NearestPairer(
          request.overlapOnly() ? withoutEnds : sink,
          budget,
          baselineFrames,
          candidateFrames,
          request.windowNs());
    }
    return request.overlapOnly()
        ? logOverlap.before(new PositionPairer(sink, budget), sink)
        : new RealigningPairer(sink, budget, baselineFrames, candidateFrames, headers::payload);
  }

  private ComparisonPlan.PairingClock clock(String topic) {
    if (!stamped.contains(topic)) {
      return (side, frame) -> frame.logTimeNs() + (side == Side.BASELINE ? 0 : logShiftNs);
    }
    // A frame whose stamp cannot be read keeps its place beside the one before it.
    long[] latestNs = new long[2];
    return (side, frame) -> {
      (side == Side.BASELINE ? baseline : candidate)
          .stampNs(frame)
          .ifPresent(stampNs -> latestNs[side.index()] = stampNs);
      return latestNs[side.index()] + (side == Side.BASELINE ? 0 : stampShiftNs);
    };
  }

  /** Stamps cost a decoding, so pairing by position asks for them only where frames are missing. */
  private boolean findsGapsByStamp(String topic) {
    return request.pairBy() == DiffRequest.PairBy.POSITION
        && !request.overlapOnly()
        && baseline.frames(topic) != candidate.frames(topics.candidateName(topic));
  }

  private boolean hasStamps(String topic) {
    return Stream.of(baseline.first(topic), candidate.first(topics.candidateName(topic)))
        .allMatch(first -> first.isPresent() && first.get().stampNs().isPresent());
  }

  private Stream<String> common() {
    return topics.chosen().stream()
        .filter(
            topic ->
                baseline.frames(topic) > 0 && candidate.frames(topics.candidateName(topic)) > 0);
  }

  private static Overlap overlap(TimeSpan one, TimeSpan other, long shiftNs) {
    return new Overlap(
        Math.max(one.startNs(), other.startNs() + shiftNs),
        Math.min(one.endNs(), other.endNs() + shiftNs));
  }

  private static Source.First anchor(Source source, String topic) {
    return source
        .first(topic)
        .orElseThrow(
            () ->
                RepriseException.refused(
                    "cannot align on "
                        + topic
                        + ": "
                        + source.name()
                        + " has no message on it"
                        + Suggestions.didYouMean(
                            topic,
                            source.topics().stream()
                                .filter(other -> source.frames(other) > 0)
                                .toList())));
  }
}

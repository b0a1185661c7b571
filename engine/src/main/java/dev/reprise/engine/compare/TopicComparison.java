package dev.reprise.engine.compare;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.compare.match.StreamMatch;
import dev.reprise.engine.compare.measure.FlagSwitches;
import dev.reprise.engine.compare.measure.FrameDifference;
import dev.reprise.engine.compare.measure.FrameMeasurer;
import dev.reprise.engine.compare.measure.MatchingUsed;
import dev.reprise.engine.compare.measure.NumberErrors;
import dev.reprise.engine.compare.measure.Observation;
import dev.reprise.engine.compare.measure.Totals;
import dev.reprise.engine.compare.pair.NumberedFrame;
import dev.reprise.engine.compare.pair.Pairer;
import dev.reprise.engine.compare.pair.QueueBudget;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.pair.StreamPairer;
import dev.reprise.engine.compare.pair.Streams;
import dev.reprise.engine.compare.verdict.FrameTimes;
import dev.reprise.engine.compare.verdict.SampledPair;
import dev.reprise.mcap.container.Frame;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Pairs and measures one topic's frames, and reports the observations. */
final class TopicComparison implements Pairer.Sink, AutoCloseable {
  /**
   * Further reads are not tracked: a node that reads this far ahead of the pairing is already
   * downstream of a mistimed frame.
   */
  private static final int MAX_PENDING_READS = 4096;

  private final ComparisonPlan.Topic plan;
  private final boolean oneClock;
  private final FrameMeasurer measurer;
  private final Consumer<Observation> sink;
  private final Pairer pairer;
  private final FlagSwitches flags;
  private final @Nullable PairSampler sampler;
  private final @Nullable StreamPairer streams;
  private final @Nullable ToleratedFastPath fastPath;
  private final FrameTimes.Builder[] times = {new FrameTimes.Builder(), new FrameTimes.Builder()};
  private final long[] offered = new long[2];
  private final long[] reported = new long[2];
  private final Map<Side, BitSet> leftOut =
      Map.of(Side.BASELINE, new BitSet(), Side.CANDIDATE, new BitSet());
  private final BitSet differing = new BitSet();
  private final Queue<Observation.Consumed> pendingReads =
      new PriorityQueue<>(Comparator.comparingLong(Observation.Consumed::candidateIndex));
  private long cutStep = Long.MAX_VALUE;

  TopicComparison(
      ComparisonPlan.Topic plan,
      boolean oneClock,
      FrameMeasurer measurer,
      QueueBudget budget,
      @Nullable PairSampler sampler,
      Consumer<Observation> sink,
      NumberErrors.@Nullable Sink fastPathSink) {
    this.plan = plan;
    this.oneClock = oneClock;
    this.measurer = measurer;
    this.sink = sink;
    this.sampler = sampler;
    flags = new FlagSwitches(channel -> measurer.decoding(Side.BASELINE, channel));
    fastPath =
        fastPathSink != null && fastPathSink.toleratesAnything(plan.name())
            ? new ToleratedFastPath(plan.name(), measurer, fastPathSink)
            : null;
    StreamMatch match = measurer.matching().streams();
    streams =
        match == null
            ? null
            : new StreamPairer(
                plan.pairing(), new Streams(match, measurer::decoding), this, budget);
    pairer = streams == null ? plan.pairing().ofTopic(this, budget) : streams;
  }

  void offer(RunReader run, Frame frame) {
    pairer.offer(run.side(), number(run, frame));
  }

  void offerBoth(
      RunReader baseline, Frame baselineFrame, RunReader candidate, Frame candidateFrame) {
    if ((oneClock && baseline.step() != candidate.step())
        || !settle(baselineFrame, candidateFrame)) {
      pairer.offerBoth(number(baseline, baselineFrame), number(candidate, candidateFrame));
    } else if (sampler != null && sampler.wantsEqual(baselineFrame, candidateFrame)) {
      long index = offered[0] - 1;
      sampler.keepEqual(
          baseline.ref(baselineFrame, index),
          baselineFrame,
          candidate.ref(candidateFrame, index),
          candidateFrame);
    }
  }

  /**
   * Counts two equal frames without measuring them, as nearly all pairs allow. False if they need
   * the full path.
   */
  private boolean settle(Frame baselineFrame, Frame candidateFrame) {
    if (offered[0] != offered[1]
        || !measurer.isUnremarkable(baselineFrame, candidateFrame)
        || !pairer.pairEqual()) {
      return false;
    }
    flags.paired(baselineFrame, List.of());
    times[Side.BASELINE.index()].add(baselineFrame.logTimeNs());
    times[Side.CANDIDATE.index()].add(candidateFrame.logTimeNs());
    for (int side = 0; side < offered.length; side++) {
      offered[side]++;
      reported[side]++;
    }
    reportReads();
    return true;
  }

  /** A node of the candidate was served this frame. */
  void read(long candidateIndex, String node, long step) {
    boolean isKnownEqual =
        candidateIndex < firstUnreportedCandidate()
            && (candidateIndex < 0 || !differing.get((int) candidateIndex));
    if (!isKnownEqual && pendingReads.size() < MAX_PENDING_READS) {
      pendingReads.add(new Observation.Consumed(plan.name(), candidateIndex, node, step));
      reportReads();
    }
  }

  /**
   * Empty for a topic with no frame on either side.
   *
   * @param fromStep frames without a partner are not counted from this step on
   */
  Optional<Totals.Topic> finish(long fromStep, Set<String> baselineTopics) {
    cutStep = fromStep;
    pairer.finish();
    flags.shifts().forEach(flag -> sink.accept(new Observation.Shifted(plan.name(), flag)));
    List<SampledPair> samples = sampler == null ? List.of() : sampler.finish();
    if (!samples.isEmpty()) {
      sink.accept(new Observation.Sampled(plan.name(), samples));
    }
    long baselineCount = reported[Side.BASELINE.index()];
    long candidateCount = reported[Side.CANDIDATE.index()];

    return baselineCount + candidateCount == 0
        ? Optional.empty()
        : Optional.of(
            new Totals.Topic(
                plan.name(),
                baselineCount,
                candidateCount,
                baselineTopics.contains(plan.name()),
                requireNonNull(leftOut.get(Side.BASELINE)),
                requireNonNull(leftOut.get(Side.CANDIDATE)),
                measurer.schemaChanges(),
                measurer.fieldsSeen(),
                measurer.undecodable(),
                times[Side.BASELINE.index()].build(),
                times[Side.CANDIDATE.index()].build(),
                new MatchingUsed(
                    measurer.matching(),
                    measurer.reorderedFrames(),
                    streams == null ? null : streams.crossingPartners())));
  }

  @Override
  public void paired(NumberedFrame baseline, NumberedFrame candidate) {
    reported[Side.BASELINE.index()]++;
    reported[Side.CANDIDATE.index()]++;
    boolean samePlace = baseline.ref().index() == candidate.ref().index();
    boolean moved = oneClock && baseline.ref().step() != candidate.ref().step();
    ToleratedFastPath.Outcome settled =
        moved || fastPath == null
            ? ToleratedFastPath.Outcome.UNSETTLED
            : fastPath.settle(
                baseline.frame(), baseline.ref().index(), candidate.frame(), samePlace);
    if (settled == ToleratedFastPath.Outcome.TOLERATED) {
      differing.set(Math.toIntExact(candidate.ref().index()));
    }
    FrameDifference difference =
        settled != ToleratedFastPath.Outcome.UNSETTLED
            ? FrameDifference.NONE
            : measurer.measure(baseline.frame(), candidate.frame(), samePlace);
    if (sampler != null && settled == ToleratedFastPath.Outcome.TOLERATED) {
      sampler.add(baseline, candidate, requireNonNull(fastPath).errors());
    } else if (sampler != null) {
      sampler.add(baseline, candidate, difference);
    }
    if (streams != null && streams.isSplit()) {
      // The pair before this one may belong to another stream.
      flags.unpaired();
    }
    flags.paired(baseline.frame(), difference.fields());
    if (moved || difference.isRemarkable()) {
      differing.set(Math.toIntExact(candidate.ref().index()), moved || difference.differs());
      sink.accept(
          new Observation.Differing(
              plan.name(), baseline.ref(), candidate.ref(), difference, moved));
      sink.accept(
          new Observation.Frames(
              plan.name(),
              lent(Side.BASELINE, baseline),
              lent(Side.CANDIDATE, candidate),
              places ->
                  measurer.listPlaces(baseline.frame(), candidate.frame(), samePlace, places)));
    } else if (fastPath == null && measurer.decodesEqualFrames()) {
      sink.accept(new Observation.Frames(plan.name(), lent(Side.BASELINE, baseline), null));
    }
    reportReads();
  }

  @Override
  public void unpaired(Side side, NumberedFrame frame) {
    flags.unpaired();
    if (frame.ref().step() < cutStep) {
      reported[side.index()]++;
      if (sampler != null) {
        sampler.addUnpaired(side, frame);
      }
      sink.accept(new Observation.Unpaired(plan.name(), side, frame.ref()));
      sink.accept(
          side == Side.BASELINE
              ? new Observation.Frames(plan.name(), lent(side, frame), null)
              : new Observation.Frames(plan.name(), null, lent(side, frame)));
    }
  }

  @Override
  public void leftOut(Side side, NumberedFrame frame) {
    reported[side.index()]++;
    requireNonNull(leftOut.get(side)).set(Math.toIntExact(frame.ref().index()));
  }

  @Override
  public void close() {
    pairer.close();
  }

  private Observation.Frames.Lent lent(Side side, NumberedFrame frame) {
    return new Observation.Frames.Lent(
        frame.frame(), measurer.decoding(side, frame.frame().channel()));
  }

  private NumberedFrame number(RunReader run, Frame frame) {
    times[run.side().index()].add(frame.logTimeNs());
    return new NumberedFrame(
        frame,
        run.ref(frame, offered[run.side().index()]++),
        plan.clock().keyNs(run.side(), frame));
  }

  private long firstUnreportedCandidate() {
    return streams == null ? reported[Side.CANDIDATE.index()] : streams.firstUnreportedCandidate();
  }

  private void reportReads() {
    while (!pendingReads.isEmpty()
        && pendingReads.element().candidateIndex() < firstUnreportedCandidate()) {
      Observation.Consumed read = pendingReads.remove();
      if (differing.get(Math.toIntExact(read.candidateIndex()))) {
        sink.accept(read);
      }
    }
  }
}

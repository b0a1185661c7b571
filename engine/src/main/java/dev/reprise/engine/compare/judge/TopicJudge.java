package dev.reprise.engine.compare.judge;

import dev.reprise.engine.compare.match.StreamMatch;
import dev.reprise.engine.compare.measure.FrameDifference;
import dev.reprise.engine.compare.measure.NumberErrors;
import dev.reprise.engine.compare.measure.Observation;
import dev.reprise.engine.compare.measure.Totals;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.tolerance.TopicRules;
import dev.reprise.engine.compare.verdict.Deviation;
import dev.reprise.engine.compare.verdict.DifferenceRows;
import dev.reprise.engine.compare.verdict.Divergence;
import dev.reprise.engine.compare.verdict.Evidence;
import dev.reprise.engine.compare.verdict.FrameMarks;
import dev.reprise.engine.compare.verdict.FrameRef;
import dev.reprise.engine.compare.verdict.RuleResult;
import dev.reprise.engine.compare.verdict.SampledPair;
import dev.reprise.engine.compare.verdict.SchemaChange;
import dev.reprise.engine.compare.verdict.TopicResult;
import dev.reprise.engine.compare.verdict.Violation;
import dev.reprise.engine.recording.trace.RecorderHealth;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Judges one topic's observations, which arrive in frame order within each stream. */
final class TopicJudge {
  private final String topic;
  private final Strictness strictness;
  private final TopicRules rules;
  private final boolean relaxed;
  private final BitSet diverged = new BitSet();
  private final BitSet tolerated = new BitSet();
  private final BitSet missing = new BitSet();
  private final BitSet extra = new BitSet();
  private final BitSet equalInValueCandidate = new BitSet();
  private final FieldTally fields = new FieldTally();
  private final MismatchFinder mismatches;
  private final RuleTally metrics;
  private final CurveTally curves;
  private final DeviationTally deviations;
  private final ToleranceTally withinBounds;
  private final FrameSamples frameSamples;
  private final @Nullable RowLister rows;
  private final WriterTally writers = new WriterTally();
  private final Map<Side, Observation.Unpaired> firstUnpaired = new LinkedHashMap<>();
  private final Map<String, TrajectoryTally> trajectories = new LinkedHashMap<>();
  private final List<RuleResult> ofTrajectories = new ArrayList<>();
  private @Nullable FailedPair firstFailed;
  private @Nullable FailedPair firstMismatch;
  private @Nullable FailedPair firstMoved;
  private boolean unpairedCameFirst;
  private List<SampledPair> samples = List.of();

  TopicJudge(
      String topic,
      Strictness strictness,
      TopicRules rules,
      FrameSamples.Budget sampleBudget,
      @Nullable DifferenceRows keptRows) {
    rows = keptRows == null ? null : new RowLister(rules, keptRows);
    frameSamples = new FrameSamples(sampleBudget);
    curves = new CurveTally(rules);
    deviations = new DeviationTally(rules);
    this.topic = topic;
    this.strictness = strictness;
    this.rules = rules;
    relaxed = rules.relaxesAnything();
    mismatches = new MismatchFinder(strictness, rules, relaxed);
    metrics = new RuleTally(rules);
    rules
        .trajectoryFields()
        .forEach(field -> trajectories.put(field, new TrajectoryTally(topic, field, rules)));
    withinBounds = new ToleranceTally(rules, fields, metrics, curves);
  }

  void differing(Observation.Differing pair) {
    FailedPair failed = judge(pair);
    if (rows != null) {
      rows.expect(pair, failed);
    }
  }

  /** Returns null if the pair passes. */
  private @Nullable FailedPair judge(Observation.Differing pair) {
    fields.add(pair);
    curves.add(pair);
    trajectories.values().forEach(trajectory -> trajectory.add(pair));
    int index = Math.toIntExact(pair.baseline().index());
    List<String> failedMetrics = relaxed ? metrics.add(pair) : List.of();
    int mismatchByte = mismatches.firstByte(pair.difference());
    boolean mismatch = mismatchByte != FrameDifference.SAME_BYTES;
    if (!mismatch && !pair.moved() && failedMetrics.isEmpty()) {
      tolerated.set(index, pair.difference().differs());
      equalInValueCandidate.set(
          Math.toIntExact(pair.candidate().index()),
          pair.difference().fields().isEmpty() && !pair.difference().reordered());
      return null;
    }
    diverged.set(index);

    FailedPair failed = new FailedPair(pair, mismatchByte, failedMetrics, "");
    deviations.add(failed);

    if (precedes(failed, firstFailed)) {
      firstFailed = failed;
      frameSamples.expect(failed.divergence(rules, List.of()));
    }
    noteWriter(pair.baseline(), pair.candidate(), () -> failed.divergence(rules, List.of()));
    firstMismatch = mismatch && precedes(failed, firstMismatch) ? failed : firstMismatch;
    firstMoved = firstMoved == null && firstMismatch == null && pair.moved() ? failed : firstMoved;
    return failed;
  }

  /** Whether a change of type is left to the bound on the field's values. */
  boolean isJudgedByRule(SchemaChange change) {
    return !strictness.strictBytes()
        && change.widens()
        && rules.ruleFor(change.field()).metric().isMeasured();
  }

  private static boolean precedes(FailedPair failed, @Nullable FailedPair other) {
    return other == null || failed.pair().baseline().index() < other.pair().baseline().index();
  }

  boolean absorb(long baselineIndex, NumberErrors errors) {
    boolean absorbed = withinBounds.absorb(baselineIndex, errors);
    if (absorbed) {
      tolerated.set(Math.toIntExact(baselineIndex));
    }
    return absorbed;
  }

  void unpaired(Observation.Unpaired frame) {
    if (rows != null) {
      rows.unpaired(frame);
    }
    if (firstFailed == null && !unpairedCameFirst) {
      unpairedCameFirst = true;
      frameSamples.expect(alone(frame));
    }
    noteWriter(frame.frame(), null, () -> alone(frame));
    firstUnpaired.merge(
        frame.side(),
        frame,
        (one, other) -> other.frame().index() < one.frame().index() ? other : one);
    (frame.side() == Side.BASELINE ? missing : extra).set(Math.toIntExact(frame.frame().index()));
  }

  private void noteWriter(FrameRef frame, @Nullable FrameRef partner, Supplier<Divergence> found) {
    Divergence ofWriter = writers.add(frame, partner, found);
    if (ofWriter != null && writers.hasSeveral()) {
      frameSamples.expect(ofWriter);
    }
  }

  void frames(Observation.Frames frames) {
    frameSamples.offer(frames);
    if (rows != null) {
      rows.offer(frames);
    }
  }

  void sampled(List<SampledPair> pairs) {
    samples = pairs;
  }

  void shifted(Deviation.FlagShift flag) {
    deviations.add(flag);
  }

  Evidence.Topic evidence(
      Totals.Topic counts, TopicResult result, List<String> notes, long startNs) {
    Divergence first = result.first();
    return new Evidence.Topic(
        counts.baselineTimes(),
        counts.candidateTimes(),
        frameSamples.of(first, Side.BASELINE),
        frameSamples.of(first, Side.CANDIDATE),
        curves.result(),
        samples,
        deviations.result(result.pairedFrames(), startNs),
        notes);
  }

  /** Whether the pair passes, and a node that reads it gets the same values. */
  boolean differsOnlyInEncoding(long candidateIndex) {
    return equalInValueCandidate.get(Math.toIntExact(candidateIndex));
  }

  /**
   * @param knowsInputs whether it is known what a node received, which tells a cause from an effect
   * @param realigned whether frames can lack a partner anywhere, not only at the end
   */
  TopicResult result(
      Totals.Topic counts,
      RecorderHealth.@Nullable Loss loss,
      Function<@Nullable String, SortedMap<String, Long>> divergedInputs,
      Predicate<@Nullable String> knowsInputs,
      boolean realigned) {
    judgeTrajectories();
    FrameMarks marks =
        new FrameMarks(
            diverged,
            tolerated,
            missing,
            extra,
            counts.leftOutBaseline(),
            counts.leftOutCandidate(),
            counts.matchingUsed().crossing());
    long pairs =
        counts.baselineFrames() - missing.cardinality() - counts.leftOutBaseline().cardinality();
    long unpaired = marks.unpairedFrames();
    boolean unpairedFail =
        unpaired > 0
            && (pairs == 0
                || (double) unpaired / (double) (pairs + unpaired) > strictness.unpairedShare());
    Divergence earliest = loss == null ? first(unpairedFail) : null;
    List<Divergence> firsts = new ArrayList<>();
    if (earliest != null) {
      firsts.add(earliest);
      firsts.addAll(
          writers.apartFrom(
              earliest.frame().node(),
              counts.matchingUsed().matching().streams() instanceof StreamMatch.ByWriter));
    }
    firsts.replaceAll(
        first -> {
          FrameRef frame = first.frame();
          SortedMap<String, Long> inputs = divergedInputs.apply(frame.node());
          inputs.values().removeIf(step -> step > frame.step());
          return knowsInputs.test(frame.node())
              ? first.withInputs(List.copyOf(inputs.keySet()))
              : first.withUnknownRole(false);
        });
    firsts.sort(Comparator.comparing(first -> !first.mayBeCause()));
    long downstreamFromStep =
        firsts.stream()
            .filter(first -> first.mayBeCause() || first.equals(firsts.getFirst()))
            .mapToLong(
                first ->
                    divergedInputs.apply(first.frame().node()).values().stream()
                        .min(Long::compare)
                        .orElse(Long.MAX_VALUE))
            .max()
            .orElse(Long.MAX_VALUE);
    List<RuleResult> applied =
        Stream.concat(metrics.results().stream(), ofTrajectories.stream()).toList();
    List<SchemaChange> changes =
        counts.schemaChanges().stream()
            .filter(change -> !rules.ignores(change.field()) && !isJudgedByRule(change))
            .toList();
    List<Violation> violations =
        loss != null
            ? List.of(Violation.RecordSideTapLoss.of(loss))
            : new TopicViolations(
                    counts, marks, firstUnpaired, changes, firstMoved, firstMismatch, applied)
                .list(unpairedFail, realigned);
    return new TopicResult(
        topic,
        counts.baselineFrames(),
        counts.candidateFrames(),
        violations,
        firsts.isEmpty() ? null : firsts.getFirst(),
        firsts.stream().skip(1).toList(),
        downstreamFromStep,
        marks,
        fields.result(counts),
        applied,
        relaxed && rules.ignoresEverything());
  }

  private void judgeTrajectories() {
    trajectories.forEach(
        (field, trajectory) -> {
          CurveTally.Running curve = curves.running(field);
          TrajectoryTally.Result result =
              trajectory.finish(
                  (frame, metres) -> {
                    if (curve != null) {
                      curve.add(frame.index(), metres);
                    }
                  });
          ofTrajectories.addAll(result.rules());
          diverged.or(result.failedFrames());
          tolerated.andNot(result.failedFrames());
          FailedPair first = result.firstFailed();
          if (first != null && precedes(first, firstFailed)) {
            firstFailed = first;
          }
        });
    trajectories.clear();
  }

  @Nullable Divergence first(boolean unpairedFail) {
    if (!unpairedFail || !unpairedCameFirst) {
      return firstFailed == null ? null : firstFailed.divergence(rules, List.of());
    }
    return alone(firstUnpaired.values().iterator().next());
  }

  private Divergence alone(Observation.Unpaired alone) {
    boolean dropped = alone.side() == Side.BASELINE;
    return new Divergence(
        topic,
        dropped ? alone.frame() : null,
        dropped ? null : alone.frame(),
        List.of(),
        FrameDifference.SAME_BYTES,
        List.of(),
        "");
  }
}

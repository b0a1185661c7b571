package dev.reprise.engine.compare.judge;

import dev.reprise.engine.compare.measure.Measured;
import dev.reprise.engine.compare.measure.NumberErrors;
import dev.reprise.engine.compare.measure.Observation;
import dev.reprise.engine.compare.measure.Totals;
import dev.reprise.engine.compare.requirement.RequirementResult;
import dev.reprise.engine.compare.tolerance.Tolerances;
import dev.reprise.engine.compare.verdict.DiffSubject;
import dev.reprise.engine.compare.verdict.DifferenceRows;
import dev.reprise.engine.compare.verdict.Divergence;
import dev.reprise.engine.compare.verdict.Evidence;
import dev.reprise.engine.compare.verdict.FrameRef;
import dev.reprise.engine.compare.verdict.FrameTimes;
import dev.reprise.engine.compare.verdict.GraphSubject;
import dev.reprise.engine.compare.verdict.ProcessSubject;
import dev.reprise.engine.compare.verdict.RecordingSubject;
import dev.reprise.engine.compare.verdict.Subject;
import dev.reprise.engine.compare.verdict.TopicResult;
import dev.reprise.engine.compare.verdict.Unjudged;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.compare.verdict.Violation;
import dev.reprise.engine.recording.trace.RecorderHealth;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns observations into the verdict. Nothing else decides whether a run passes. */
public final class Judge implements Consumer<Observation>, NumberErrors.Sink {
  private final Map<String, TopicJudge> topics = new HashMap<>();
  private final FrameSamples.Budget exhibitBudget = new FrameSamples.Budget();
  private final List<RequirementResult> requirements = new ArrayList<>();
  private final Causality causality = new Causality();
  private final Strictness strictness;
  private final Tolerances tolerances;
  private final @Nullable DifferenceRows rows;

  public Judge(Strictness strictness, Tolerances tolerances) {
    this(strictness, tolerances, null);
  }

  /**
   * @param rows gets every difference, for which each pair that differs is decoded
   */
  public Judge(Strictness strictness, Tolerances tolerances, @Nullable DifferenceRows rows) {
    this.rows = rows;
    this.strictness = strictness;
    this.tolerances = tolerances;
  }

  @Override
  public void accept(Observation observation) {
    TopicJudge topic = topic(observation.topic());
    switch (observation) {
      case Observation.Differing pair -> {
        topic.differing(pair);
        if (pair.moved()) {
          causality.mistimed(
              pair.topic(), Math.min(pair.baseline().step(), pair.candidate().step()));
        }
      }
      case Observation.Unpaired frame -> {
        topic.unpaired(frame);
        causality.mistimed(frame.topic(), frame.frame().step());
      }

      case Observation.Shifted shifted -> topic.shifted(shifted.flag());
      case Observation.Sampled sampled -> topic.sampled(sampled.pairs());
      case Observation.Required required -> requirements.add(required.result());
      case Observation.Frames frames -> topic.frames(frames);
      case Observation.Consumed read -> {
        if (!topic.differsOnlyInEncoding(read.candidateIndex())) {
          causality.received(read.node(), read.topic(), read.step());
        }
      }
    }
  }

  @Override
  public boolean toleratesAnything(String topic) {
    return rows == null && tolerances.rules(topic).relaxesAnything();
  }

  @Override
  public boolean absorb(String topic, long baselineIndex, NumberErrors errors) {
    return topic(topic).absorb(baselineIndex, errors);
  }

  public Verdict verdict(Measured measured) {
    Subject subject = measured.subject();
    Totals totals = measured.totals();
    Map<String, RecorderHealth.Loss> losses = subject.losses();
    List<String> notes = new ArrayList<>(subject.notes());
    List<String> warnings = new ArrayList<>(subject.warnings());
    warnings.addAll(tolerances.warnings());
    List<TopicResult> results = new ArrayList<>();
    Map<String, Evidence.Topic> evidence = new HashMap<>();
    long startNs =
        FrameTimes.startNs(
            totals.topics().stream()
                .flatMapToLong(topic -> topic.baselineTimes().knownNs())
                .toArray());
    for (Totals.Topic counts : totals.topics()) {
      TopicResult result =
          topic(counts.name())
              .result(
                  counts,
                  losses.remove(counts.name()),
                  node -> causality.divergedInputs(node, measured.wiring()),
                  node -> knowsInputs(measured, node),
                  subject instanceof DiffSubject);
      List<String> topicNotes =
          new ArrayList<>(MatchingNotes.of(counts, topic(counts.name())::isJudgedByRule));
      topicNotes.addAll(
          ToleratedNotes.notes(result, counts, strictness, tolerances.rules(counts.name())));
      notes.addAll(topicNotes);
      warnings.addAll(
          ToleratedNotes.warnings(result, counts.fieldsSeen(), tolerances.rules(counts.name())));
      if (result.pairedFrames() > 0 || !result.passed()) {
        results.add(result);
        evidence.put(
            counts.name(), topic(counts.name()).evidence(counts, result, topicNotes, startNs));
      }
    }

    LostStateReach reach = new LostStateReach(measured, causality);
    Unjudged unjudged = reach.unjudged(results, subject.nodeFailures());
    results.replaceAll(
        result -> unjudged.topics().contains(result.topic()) ? result.asUnjudged() : result);
    results.sort(
        Comparator.comparingInt(Judge::group)
            .thenComparingLong(Judge::firstStep)
            .thenComparingLong(result -> steplessTimeNs(result, subject)));
    notes.addAll(toleratedCauses(results));
    List<Violation.RecordSideTapLoss> ofRecording = new ArrayList<>();
    RecorderHealth.Loss elsewhere =
        new RecorderHealth.Loss(
            subject.droppedUnwritten()
                + losses.values().stream().mapToLong(RecorderHealth.Loss::framesLost).sum(),
            losses.values().stream().mapToLong(RecorderHealth.Loss::gapEvents).sum(),
            losses.values().stream().anyMatch(RecorderHealth.Loss::sequenceAnomaly));
    if (elsewhere.any() && results.stream().allMatch(TopicResult::passed)) {
      ofRecording.add(Violation.RecordSideTapLoss.of(elsewhere));
    }
    return new Verdict(
        subject,
        totals.steps(),
        results,
        ofRecording,
        reach.judgedSchedule(totals.schedule()),
        totals.readLog(),
        warnings,
        notes,
        tolerances.fileName(),
        new SinglePair(measured.options(), strictness, tolerances),
        new Evidence(tolerances.text(), evidence, rows),
        unjudged,
        List.copyOf(requirements));
  }

  /** Whether it is known which frames the node had received at each step. */
  private static boolean knowsInputs(Measured measured, @Nullable String node) {
    return switch (measured.subject()) {
      // A replayed process is given exactly the inputs of its log.
      case ProcessSubject _ -> true;
      case GraphSubject _, DiffSubject _, RecordingSubject _ ->
          measured.totals().steps() > 0 && measured.wiring() != null && node != null;
    };
  }

  /**
   * Notes that name tolerated differences which a failure may follow from, since a passing topic is
   * not otherwise listed.
   */
  private static List<String> toleratedCauses(List<TopicResult> results) {
    List<String> notes = new ArrayList<>();
    for (TopicResult upstream : results) {
      for (TopicResult topic : results) {
        Divergence first = topic.first();
        if (upstream.passed() && first != null && first.downstreamOf().contains(upstream.topic())) {
          notes.add(
              upstream.topic()
                  + " passes but differs, and "
                  + topic.topic()
                  + " fails downstream of it");
        }
      }
    }
    return notes;
  }

  private TopicJudge topic(String name) {
    TopicJudge known = topics.get(name);
    return known != null
        ? known
        : topics.computeIfAbsent(
            name,
            _ -> new TopicJudge(name, strictness, tolerances.rules(name), exhibitBudget, rows));
  }

  private static int group(TopicResult topic) {
    if (topic.passed()) {
      return 2;
    }
    return topic.first() == null || topic.first().mayBeCause() ? 0 : 1;
  }

  /** Without steps, the earliest difference comes first. It is on the baseline's clock. */
  private static long steplessTimeNs(TopicResult topic, Subject subject) {
    Divergence first = topic.first();
    if (first == null || first.frame().step() != FrameRef.NO_STEP) {
      return Long.MIN_VALUE;
    }
    return first.frame().timeNs()
        + (first.baseline() == null && subject instanceof DiffSubject diff ? diff.shiftNs() : 0);
  }

  private static long firstStep(TopicResult topic) {
    return topic.first() == null ? FrameRef.NO_STEP : topic.first().frame().step();
  }
}

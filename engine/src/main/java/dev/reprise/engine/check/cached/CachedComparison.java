package dev.reprise.engine.check.cached;

import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.compare.judge.ComparisonSource;
import dev.reprise.engine.compare.judge.Judge;
import dev.reprise.engine.compare.judge.Strictness;
import dev.reprise.engine.compare.judge.TrajectoryTally;
import dev.reprise.engine.compare.match.Matching;
import dev.reprise.engine.compare.measure.Measured;
import dev.reprise.engine.compare.measure.Observation;
import dev.reprise.engine.compare.measure.Probes;
import dev.reprise.engine.compare.measure.TopicType;
import dev.reprise.engine.compare.metric.ErrorSize;
import dev.reprise.engine.compare.metric.Metric;
import dev.reprise.engine.compare.metric.Rule;
import dev.reprise.engine.compare.metric.TrajectoryMetric;
import dev.reprise.engine.compare.requirement.Requirements;
import dev.reprise.engine.compare.tolerance.ToleranceFile;
import dev.reprise.engine.compare.tolerance.Tolerances;
import dev.reprise.engine.compare.verdict.DifferenceRows;
import dev.reprise.engine.compare.verdict.FieldNames;
import dev.reprise.engine.compare.verdict.RuleResult;
import dev.reprise.engine.compare.verdict.Subject;
import dev.reprise.engine.compare.verdict.TopicResult;
import dev.reprise.engine.compare.verdict.Verdict;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A finished comparison that can be re-judged without running a node. It feeds the same {@link
 * Judge} as the commands do, so it cannot disagree with them. Calls block, and take turns.
 */
public final class CachedComparison {
  /** Roughly what one observation, and each field or measure in it, takes on the heap. */
  private static final int ITEM_BYTES = 200;

  private static final int WARM_UP_ROUNDS = 2;

  private final Strictness strictness;
  private final Map<String, TopicType> topicTypes;
  private final Function<RunControl, ComparisonSource> reopen;
  private final Map<String, Map<String, Set<Metric>>> measuredMetrics = new HashMap<>();
  private final Map<RuleSurvey.Key, TopicSurvey> surveys = new HashMap<>();
  private Tolerances surveyedBy = Tolerances.NONE;
  private Measured measured;

  /** The tolerances whose matches and checks the log was made with. */
  private Tolerances readBy = Tolerances.NONE;

  private @Nullable List<Observation> log;
  private long logBytes;

  private CachedComparison(
      ComparisonSource source,
      Consumer<Observation> live,
      Function<RunControl, ComparisonSource> reopen) {
    this.reopen = reopen;
    strictness = source.strictness();
    topicTypes = source.topicTypes();
    measured = source.measure(startLog(List.of()), live.andThen(this::keep));
  }

  /**
   * Measures the source, and closes it.
   *
   * @param reopen gives the same two runs again, from their files
   */
  public static CachedComparison of(
      ComparisonSource source,
      Consumer<Observation> live,
      Function<RunControl, ComparisonSource> reopen) {
    try (source) {
      return new CachedComparison(source, live, reopen);
    }
  }

  public Subject subject() {
    return measured.subject();
  }

  /** What {@link ToleranceFile#parse} checks a text against. */
  public Map<String, TopicType> topicTypes() {
    return topicTypes;
  }

  /**
   * Quick, unless a metric other than the plain errors is new to a field, a match or a check has
   * changed, or the observations did not fit in memory.
   */
  public synchronized Verdict judge(Tolerances tolerances, RunControl control) {
    Judge judge = new Judge(strictness, tolerances);
    replay(List.of(tolerances), judge, control);
    return judge.verdict(measured);
  }

  /** Runs the code that judges by such rules, for the JVM to compile. It never reads a run. */
  public synchronized void warmUp(Tolerances trial, RunControl control) {
    if (log != null && trial.readsRunsLike(readBy) && hasMeasuresFor(trial)) {
      for (int round = 0; round < WARM_UP_ROUNDS; round++) {
        Verdict _ = judge(trial, control);
      }
    }
  }

  /** As {@link #judge}, but reads both runs again, so that the verdict holds the failing frames. */
  public synchronized Verdict judgeForReport(Tolerances tolerances, RunControl control) {
    log = null;
    return judge(tolerances, control);
  }

  /** As {@link #judgeForReport}, and the verdict's evidence has a row for each difference. */
  public synchronized Verdict judgeWithRows(Tolerances tolerances, RunControl control) {
    Judge judge = new Judge(strictness, tolerances, new DifferenceRows());
    log = null;
    replay(List.of(tolerances), judge, control);
    return judge.verdict(measured);
  }

  /** For each topic with a field that is not always equal and finite, those fields. */
  public synchronized Map<String, Map<String, FieldEvidence>> evidence(RunControl control) {
    EvidenceTally tally = new EvidenceTally(topicTypes);
    replay(List.of(), tally, control);
    return tally.byTopic();
  }

  /**
   * The value of a field's metric in each frame where it is not perfect. For a trajectory, the
   * error of each position.
   *
   * @param tolerances must give the field a measured rule, or else its absolute error is taken
   */
  public synchronized ErrorSeries series(
      String topic, String field, Tolerances tolerances, RunControl control) {
    Rule given = tolerances.rules(topic).ruleMeasuring(field);
    if (given.metric() instanceof TrajectoryMetric) {
      TrajectoryTally trajectory = new TrajectoryTally(topic, field, tolerances.rules(topic));
      replay(
          List.of(tolerances),
          observation -> {
            if (observation instanceof Observation.Differing pair && pair.topic().equals(topic)) {
              trajectory.add(pair);
            }
          },
          control);
      ErrorSeries.Builder errors = new ErrorSeries.Builder(topic, field, given);
      trajectory.drain(errors::add);
      return errors.build();
    }
    ErrorSeries.Builder series =
        new ErrorSeries.Builder(
            topic,
            field,
            given.metric().isMeasured() ? given : new Rule(ErrorSize.MAX_ABS, 0, true));
    replay(List.of(tolerances), series, control);
    return series.build();
  }

  /** By topic, what becomes of each field that is not always perfect when the tolerances change. */
  public synchronized Map<String, Map<String, FieldOutcome>> outcomes(
      Tolerances before, Tolerances after, RunControl control) {
    OutcomeTally tally =
        new OutcomeTally(before, failedRuns(before, control), after, failedRuns(after, control));
    replay(List.of(before, after), tally, control);
    return tally.byTopic();
  }

  /**
   * The rules that would let some fields of a topic pass. A field keeps its metric if that has a
   * bound. The first call for a topic reads both runs again.
   */
  public synchronized List<Proposal> propose(
      String topic, Set<String> fields, Tolerances present, RunControl control) {
    if (!present.readsRunsLike(surveyedBy)) {
      surveys.clear();
    }
    surveyedBy = present;
    List<Proposal> proposals =
        new ArrayList<>(
            RuleSurvey.proposeFor(
                survey -> {
                  try (ComparisonSource again = reopen.apply(control)) {
                    Measured _ = again.measure(survey, survey);
                  }
                },
                topicTypes,
                present,
                topic,
                fields::contains,
                surveys));
    for (String pose : present.rules(topic).trajectoryFields()) {
      if (fields.stream().anyMatch(field -> FieldNames.within(field, pose))) {
        judge(present, control).topics().stream()
            .filter(result -> result.topic().equals(topic))
            .forEach(
                result ->
                    Proposal.ofTrajectory(pose, present.rules(topic), result.rules())
                        .ifPresent(proposals::add));
      }
    }
    return proposals;
  }

  /** By topic, the fields that fail a metric on the whole run. */
  private Map<String, List<String>> failedRuns(Tolerances tolerances, RunControl control) {
    if (topicTypes.keySet().stream()
        .allMatch(topic -> tolerances.rules(topic).trajectoryFields().isEmpty())) {
      return Map.of();
    }
    return judge(tolerances, control).topics().stream()
        .collect(
            Collectors.toMap(
                TopicResult::topic,
                topic ->
                    topic.rules().stream()
                        .filter(rule -> rule.statistic() != null && rule.failedFrames() > 0)
                        .map(RuleResult::field)
                        .toList()));
  }

  private void replay(List<Tolerances> tolerances, Consumer<Observation> sink, RunControl control) {
    Tolerances latest = tolerances.isEmpty() ? readBy : tolerances.getLast();
    if (log != null
        && latest.readsRunsLike(readBy)
        && tolerances.stream().allMatch(this::hasMeasuresFor)) {
      log.forEach(sink);
      return;
    }
    if (measured.totals().topics().isEmpty()) {
      // A replay that failed before its first step left no file.
      return;
    }
    boolean completed = false;
    try (ComparisonSource again = reopen.apply(control)) {
      readBy = latest;
      measured =
          measured.withTopics(
              again.measure(startLog(tolerances), sink.andThen(this::keep)).totals().topics());
      completed = true;
    } finally {
      log = completed ? log : null;
    }
  }

  private boolean hasMeasuresFor(Tolerances tolerances) {
    return measuredMetrics.entrySet().stream()
        .allMatch(
            topic ->
                topic.getValue().entrySet().stream()
                    .allMatch(
                        field ->
                            field
                                .getValue()
                                .containsAll(tolerances.wanted(topic.getKey(), field.getKey()))));
  }

  /**
   * Probes every number, and adds the costly metrics that these or earlier tolerances asked for.
   */
  private Probes startLog(List<Tolerances> tolerances) {
    log = new ArrayList<>();
    logBytes = 0;
    Probes cheap = Probes.everyNumber(topicTypes);
    return new Probes() {
      @Override
      public Matching matching(String topic) {
        return readBy.matching(topic);
      }

      @Override
      public Requirements requirements() {
        return readBy.requirements();
      }

      @Override
      public boolean any(String topic) {
        return cheap.any(topic);
      }

      @Override
      public Set<Metric> wanted(String topic, String field) {
        Set<Metric> metrics =
            measuredMetrics
                .computeIfAbsent(topic, _ -> new HashMap<>())
                .computeIfAbsent(field, _ -> new HashSet<>(cheap.wanted(topic, field)));
        for (Tolerances asking : tolerances) {
          metrics.addAll(asking.wanted(topic, field));
        }
        return metrics;
      }
    };
  }

  private void keep(Observation observation) {
    if (observation instanceof Observation.Frames || observation instanceof Observation.Sampled) {
      return;
    }
    logBytes +=
        ITEM_BYTES
            * (observation instanceof Observation.Differing pair
                ? 1L + pair.difference().fields().size() + pair.difference().measures().size() / 2
                : 1);
    if (log != null && logBytes > Runtime.getRuntime().maxMemory() / 3) {
      log = null;
    } else if (log != null) {
      log.add(observation);
    }
  }
}

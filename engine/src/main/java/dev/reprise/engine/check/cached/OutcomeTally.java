package dev.reprise.engine.check.cached;

import dev.reprise.engine.compare.measure.Observation;
import dev.reprise.engine.compare.metric.CompoundMetric;
import dev.reprise.engine.compare.metric.FieldMeasure;
import dev.reprise.engine.compare.metric.Rule;
import dev.reprise.engine.compare.metric.TrajectoryMetric;
import dev.reprise.engine.compare.tolerance.Tolerances;
import dev.reprise.engine.compare.tolerance.TopicRules;
import dev.reprise.engine.compare.verdict.FieldDifference;
import dev.reprise.engine.compare.verdict.FieldNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Applies two sets of tolerances to each field of each pair, to find what the second hides. */
final class OutcomeTally implements Consumer<Observation> {
  private static final class Running {
    final Rule before;
    final Rule after;
    boolean failsBefore;
    boolean failsAfter;
    boolean differs;
    double delta;
    long failedFrames;
    long hiddenFrames;
    double worstHidden;
    boolean hidesUnmeasurable;

    Running(Rule before, Rule after) {
      this.before = before;
      this.after = after;
    }

    /** Counts the frame once, however often it is called. */
    void endFrame() {
      if (failsAfter) {
        failedFrames++;
      } else if (failsBefore && differs) {
        hiddenFrames++;
        hidesUnmeasurable |= !Double.isFinite(delta);
        worstHidden = Double.isFinite(delta) ? Math.max(worstHidden, delta) : worstHidden;
      }
      failsBefore = false;
      failsAfter = false;
      differs = false;
      delta = 0;
    }
  }

  private record Topic(TopicRules before, TopicRules after, Map<String, Running> fields) {
    Running field(String field) {
      Running known = fields.get(field);
      return known != null
          ? known
          : fields.computeIfAbsent(
              field, _ -> new Running(before.ruleMeasuring(field), after.ruleMeasuring(field)));
    }
  }

  private final Tolerances before;
  private final Tolerances after;
  private final Map<String, List<String>> failedRunsBefore;
  private final Map<String, List<String>> failedRunsAfter;
  private final Map<String, Topic> topics = new HashMap<>();
  private final List<Running> inFrame = new ArrayList<>();

  /**
   * @param failedRunsBefore by topic, the fields that fail a metric on the whole run; likewise
   *     after
   */
  OutcomeTally(
      Tolerances before,
      Map<String, List<String>> failedRunsBefore,
      Tolerances after,
      Map<String, List<String>> failedRunsAfter) {
    this.failedRunsBefore = failedRunsBefore;
    this.failedRunsAfter = failedRunsAfter;
    this.before = before;
    this.after = after;
  }

  @Override
  public void accept(Observation observation) {
    if (!(observation instanceof Observation.Differing pair)) {
      return;
    }
    Topic topic =
        topics.computeIfAbsent(
            pair.topic(),
            name -> new Topic(before.rules(name), after.rules(name), new LinkedHashMap<>()));
    for (FieldDifference difference : pair.difference().fields()) {
      Running field = topic.field(difference.field());
      field.differs = true;
      field.failsBefore |= fails(topic.before(), failedRunsBefore, pair, difference);
      field.failsAfter |= fails(topic.after(), failedRunsAfter, pair, difference);
      field.delta =
          Math.max(
              field.delta,
              difference.kind() == FieldDifference.Kind.VALUE
                  ? difference.worstDelta()
                  : Double.NaN);
      inFrame.add(field);
    }
    for (FieldMeasure measure : pair.difference().measures()) {
      Running field = topic.field(measure.field());
      field.differs |= measure.differs();
      field.failsBefore |= fails(field.before, measure);
      field.failsAfter |= fails(field.after, measure);
      field.delta = Math.max(field.delta, measure.maxAbs());
      inFrame.add(field);
    }
    inFrame.forEach(Running::endFrame);
    inFrame.clear();
  }

  Map<String, Map<String, FieldOutcome>> byTopic() {
    Map<String, Map<String, FieldOutcome>> byTopic = new TreeMap<>();
    topics.forEach(
        (name, topic) -> {
          Map<String, FieldOutcome> fields = new LinkedHashMap<>();
          topic
              .fields()
              .forEach(
                  (field, sum) ->
                      fields.put(
                          field,
                          new FieldOutcome(
                              field,
                              sum.failedFrames,
                              sum.hiddenFrames,
                              sum.worstHidden,
                              sum.hidesUnmeasurable)));
          byTopic.put(name, fields);
        });
    return byTopic;
  }

  /** A part of a compound fails with the whole. */
  private static boolean fails(
      TopicRules rules,
      Map<String, List<String>> failedRuns,
      Observation.Differing pair,
      FieldDifference difference) {
    if (!rules.covers(difference)) {
      return true;
    }
    Rule rule = rules.ruleFor(difference.field());
    if (rule.metric() instanceof TrajectoryMetric) {
      String pose = rules.measuredAt(difference.field());
      String orientation = rules.orientationOf(pose);
      return failedRuns
          .getOrDefault(pair.topic(), List.of())
          .contains(FieldNames.within(difference.field(), orientation) ? orientation : pose);
    }
    String whole = rules.measuredAt(difference.field());
    return rule.metric() instanceof CompoundMetric
        && pair.difference().measures().stream()
            .anyMatch(measure -> measure.field().equals(whole) && fails(rule, measure));
  }

  private static boolean fails(Rule rule, FieldMeasure measure) {
    return measure.isJudgedBy(rule) && !rule.passes(measure.value(rule));
  }
}

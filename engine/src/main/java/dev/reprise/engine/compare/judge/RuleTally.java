package dev.reprise.engine.compare.judge;

import dev.reprise.engine.compare.measure.Observation;
import dev.reprise.engine.compare.metric.FieldMeasure;
import dev.reprise.engine.compare.metric.Rule;
import dev.reprise.engine.compare.tolerance.TopicRules;
import dev.reprise.engine.compare.verdict.FieldNames;
import dev.reprise.engine.compare.verdict.RuleResult;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Applies one topic's rules to its pairs, and sums up what each rule did. */
final class RuleTally {
  static final class Running {
    final String field;
    final Rule rule;
    double worstValue;
    long worstIndex;
    long absorbedFrames;
    long lastAbsorbedIndex = -1;
    long failedFrames;
    boolean wantsNonFiniteMatch;
    boolean judged;
    String problem = "";

    Running(String field, Rule rule) {
      this.field = field;
      this.rule = rule;
      worstValue = rule.perfect();
    }

    boolean add(double value, long index) {
      judged = true;
      if (rule.isWorse(value, worstValue)) {
        worstValue = value;
        worstIndex = index;
      }
      failedFrames += rule.passes(value) ? 0 : 1;
      return rule.passes(value);
    }

    void absorb(long index) {
      absorbedFrames += index == lastAbsorbedIndex ? 0 : 1;
      lastAbsorbedIndex = index;
    }
  }

  private final TopicRules rules;
  private final Map<String, Running> measured = new HashMap<>();
  private final Map<String, Running> ignored = new LinkedHashMap<>();

  RuleTally(TopicRules rules) {
    this.rules = rules;
    rules.ignoredFields().forEach(field -> ignored.put(field, new Running(field, Rule.IGNORE)));
  }

  /** Returns the fields whose metric fails in this pair. */
  List<String> add(Observation.Differing pair) {
    long index = pair.baseline().index();
    List<String> failed = List.of();
    for (FieldMeasure measure : pair.difference().measures()) {
      Running running = running(measure.field());
      if (!measure.isJudgedBy(running.rule)) {
        continue;
      }
      if (!running.add(measure.value(running.rule), index)) {
        failed = failed.isEmpty() ? new ArrayList<>() : failed;
        failed.add(measure.field());
        running.problem = running.worstIndex == index ? measure.problem() : running.problem;
        running.wantsNonFiniteMatch |=
            measure.hasNonFinite()
                && running.rule.metric().takesNonFinite()
                && !running.rule.matchNonFinite()
                && !Double.isNaN(measure.value(running.rule.metric()));
      } else if (measure.differs()) {
        running.absorb(index);
      }
    }
    if (!pair.difference().undecodable().isEmpty()) {
      failed = rules.measuredFields();
      failed.forEach(field -> running(field).add(Double.NaN, index));
    }
    if (!ignored.isEmpty()) {
      pair.difference().fields().forEach(difference -> countIgnored(difference.field(), index));
    }
    return failed;
  }

  /** Every {@code ignore}, and every metric on a field that was not always perfect. */
  List<RuleResult> results() {
    return Stream.concat(
            measured.values().stream().filter(running -> running.judged), ignored.values().stream())
        .map(
            running ->
                new RuleResult(
                    running.field,
                    running.rule,
                    running.worstValue,
                    running.worstIndex,
                    running.absorbedFrames,
                    running.failedFrames,
                    running.wantsNonFiniteMatch,
                    null,
                    running.problem))
        .sorted(
            Comparator.comparing(RuleResult::field, rules.fieldOrder())
                .thenComparing(RuleResult::field))
        .toList();
  }

  private void countIgnored(String field, long index) {
    if (running(field).rule.ignores()) {
      ignoring(field).absorb(index);
    }
  }

  /** The tally of the {@code ignore} that decides the field. */
  Running ignoring(String field) {
    String named = field;
    while (!named.isEmpty() && !ignored.containsKey(named)) {
      named = FieldNames.parent(named);
    }
    return ignored.computeIfAbsent(named, path -> new Running(path, Rule.IGNORE));
  }

  Running running(String field) {
    Running running = measured.get(field);
    return running != null
        ? running
        : measured.computeIfAbsent(field, _ -> new Running(field, rules.ruleMeasuring(field)));
  }
}

package dev.reprise.editor.model;

import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.text.Decimals;
import dev.reprise.engine.check.cached.CachedComparison;
import dev.reprise.engine.check.cached.FieldEvidence;
import dev.reprise.engine.check.cached.FieldOutcome;
import dev.reprise.engine.compare.measure.FieldTree;
import dev.reprise.engine.compare.measure.TopicType;
import dev.reprise.engine.compare.metric.CompoundMetric;
import dev.reprise.engine.compare.metric.Rule;
import dev.reprise.engine.compare.tolerance.Tolerances;
import dev.reprise.engine.compare.verdict.FieldNames;
import dev.reprise.engine.compare.verdict.FieldSummary;
import dev.reprise.engine.compare.verdict.RuleResult;
import dev.reprise.engine.compare.verdict.TopicResult;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.report.RequirementReport;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a valid text makes of each field of a comparison. */
public final class Analysis {
  private final Map<String, TopicType> types;
  private final Tolerances tolerances;
  private final Map<String, TopicResult> results;
  private final Map<String, Map<String, FieldEvidence>> evidence;
  private final Map<String, Map<String, FieldOutcome>> outcomes;
  private final ChangeSummary summary;
  private final List<RequirementReport> checks;

  Analysis(
      CachedComparison comparison,
      Tolerances saved,
      Tolerances tolerances,
      Verdict verdict,
      Map<String, Map<String, FieldEvidence>> evidence,
      RunControl control) {
    this.tolerances = tolerances;
    this.evidence = evidence;
    checks = RequirementReport.all(verdict);
    types = comparison.topicTypes();
    results =
        verdict.topics().stream().collect(Collectors.toMap(TopicResult::topic, result -> result));
    outcomes = comparison.outcomes(saved, tolerances, control);
    summary = ChangeSummary.of(saved, tolerances, verdict, outcomes);
  }

  public ChangeSummary summary() {
    return summary;
  }

  /** What the candidate made of the entry, if that is a check. */
  public Optional<RequirementReport> result(Entry entry) {
    return checks.stream()
        .filter(check -> entry.kind().isCheck() && check.name().equals(entry.value("name")))
        .findFirst();
  }

  /** The compared topics, failing ones first. */
  public List<FieldRef> topics() {
    Map<FieldRef, FieldStatus.State> states = new HashMap<>();
    types.forEach(
        (topic, type) -> {
          if (!type.input()) {
            states.put(new FieldRef(topic, ""), state(new FieldRef(topic, "")));
          }
        });
    return states.entrySet().stream()
        .sorted(
            Map.Entry.<FieldRef, FieldStatus.State>comparingByValue()
                .thenComparing(entry -> entry.getKey().topic()))
        .map(Map.Entry::getKey)
        .toList();
  }

  /** The fields that the type declares, then any that only the frames have. */
  public List<FieldRef> children(FieldRef parent) {
    TopicType type = types.get(parent.topic());
    Stream<String> declared =
        Optional.ofNullable(type).stream()
            .flatMap(known -> known.roots().stream())
            .flatMap(
                tree ->
                    parent.field().isEmpty() ? Stream.of(tree) : tree.find(parent.field()).stream())
            .flatMap(tree -> tree.children().stream())
            .map(FieldTree::path);
    Stream<String> seen =
        outcomesWithin(parent)
            .flatMap(outcome -> FieldNames.outwards(outcome.field()))
            .filter(field -> FieldNames.parent(field).equals(parent.field()));
    return Stream.concat(declared, seen)
        .distinct()
        .map(field -> new FieldRef(parent.topic(), field))
        .toList();
  }

  public Rule rule(FieldRef ref) {
    return tolerances.rules(ref.topic()).ruleFor(ref.field());
  }

  /**
   * The field itself, or the pose, point or cloud that it is a part of and that one metric judges.
   */
  FieldRef measuredAt(FieldRef ref) {
    return new FieldRef(ref.topic(), tolerances.rules(ref.topic()).measuredAt(ref.field()));
  }

  /** The line of the rule in force, or 0. */
  public int line(FieldRef ref) {
    return tolerances.rules(ref.topic()).lineOf(ref.field());
  }

  public FieldStatus status(FieldRef ref) {
    Rule rule = rule(ref);
    FieldEvidence seen = evidence.getOrDefault(ref.topic(), Map.of()).get(ref.field());
    String worst = "";
    String margin = "";
    long worstFrame = -1;
    Optional<TopicResult> topic = Optional.ofNullable(results.get(ref.topic()));
    boolean compound = rule.metric() instanceof CompoundMetric;
    if (compound
        ? measuredAt(ref).equals(ref)
        : rule.metric().isMeasured() && children(ref).isEmpty()) {
      Optional<RuleResult> applied =
          topic.stream()
              .flatMap(result -> result.rules().stream())
              .filter(result -> result.field().equals(ref.field()))
              .findFirst();
      double value = applied.map(RuleResult::worstValue).orElse(rule.perfect());
      worstFrame = applied.map(RuleResult::worstIndex).orElse(-1L);
      worst = Double.isFinite(value) ? Decimals.rounded(value) : "incomparable";
      if (Double.isFinite(value) && rule.metric().boundKey().isPresent()) {
        margin =
            Decimals.rounded(rule.metric().isScore() ? value - rule.bound() : rule.bound() - value);
      }
    } else if (seen != null && seen.differingFrames() > 0 && !compound) {
      worst = seen.measurable() ? Decimals.rounded(seen.worstAbs()) : "differs";
      worstFrame =
          topic.stream()
              .flatMap(result -> result.fields().changed().stream())
              .filter(changed -> changed.field().equals(ref.field()))
              .mapToLong(FieldSummary::worstIndex)
              .findFirst()
              .orElse(-1);
    }
    return new FieldStatus(state(ref), rule.describe(), worst, margin, worstFrame);
  }

  /** The first field that fails, for an editor with nothing selected. */
  Optional<FieldRef> firstFailing() {
    return outcomes.keySet().stream()
        .flatMap(
            topic ->
                failingWithin(new FieldRef(topic, "")).stream()
                    .map(field -> new FieldRef(topic, field.field())))
        .findFirst();
  }

  List<FieldEvidence> failingWithin(FieldRef ref) {
    return outcomesWithin(ref)
        .filter(outcome -> outcome.failedFrames() > 0)
        .flatMap(
            outcome ->
                Stream.ofNullable(
                    evidence.getOrDefault(ref.topic(), Map.of()).get(outcome.field())))
        .toList();
  }

  public Tolerances tolerances() {
    return tolerances;
  }

  private FieldStatus.State state(FieldRef ref) {
    TopicResult result = results.get(ref.topic());
    if ((ref.field().isEmpty() && result != null && !result.passed())
        || !failingWithin(ref).isEmpty()) {
      return FieldStatus.State.FAILING;
    }
    boolean differs =
        evidence.getOrDefault(ref.topic(), Map.of()).values().stream()
            .anyMatch(
                field ->
                    field.differingFrames() > 0 && FieldNames.within(field.field(), ref.field()));
    return differs ? FieldStatus.State.TOLERATED : FieldStatus.State.EQUAL;
  }

  private Stream<FieldOutcome> outcomesWithin(FieldRef ref) {
    return outcomes.getOrDefault(ref.topic(), Map.of()).values().stream()
        .filter(outcome -> FieldNames.within(outcome.field(), ref.field()));
  }
}

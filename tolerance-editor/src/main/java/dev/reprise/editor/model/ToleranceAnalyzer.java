package dev.reprise.editor.model;

import dev.reprise.editor.yaml.RuleWriter;
import dev.reprise.editor.yaml.SourceText;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.check.cached.CachedComparison;
import dev.reprise.engine.check.cached.ErrorSeries;
import dev.reprise.engine.check.cached.FieldEvidence;
import dev.reprise.engine.check.cached.Proposal;
import dev.reprise.engine.compare.measure.TopicType;
import dev.reprise.engine.compare.metric.ErrorSize;
import dev.reprise.engine.compare.metric.Metric;
import dev.reprise.engine.compare.metric.Metrics;
import dev.reprise.engine.compare.metric.Rule;
import dev.reprise.engine.compare.tolerance.MetricSuitability;
import dev.reprise.engine.compare.tolerance.ToleranceFile;
import dev.reprise.engine.compare.tolerance.Tolerances;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.recording.trace.TopicPattern;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Asks one comparison about drafts. All but {@link #cancel} blocks, and belongs on the one
 * background thread.
 */
final class ToleranceAnalyzer {
  final CachedComparison comparison;
  private final RunControl control = new RunControl(_ -> {}, _ -> {});
  private @Nullable Map<String, Map<String, FieldEvidence>> evidence;
  private boolean warm;
  private Tolerances evidenceReadBy = Tolerances.NONE;

  /**
   * @param safe the text with the rules that hide no real change
   * @param withRisks the same with the other rules too; null if there are none
   * @param remark what the user must know about those, or empty
   */
  record Offer(SourceText safe, @Nullable SourceText withRisks, String remark) {}

  ToleranceAnalyzer(CachedComparison comparison) {
    this.comparison = comparison;
  }

  void cancel() {
    control.cancel();
  }

  /**
   * @throws RepriseException with the exit code for an invalid file
   */
  static Tolerances tolerances(Draft draft, ToleranceFile checked) {
    if (draft.unreadable() != null) {
      throw new RepriseException(ExitCode.INVALID_TOLERANCE, draft.unreadable());
    }
    return draft.saved() == null && !draft.dirty() ? Tolerances.NONE : checked.requireValid();
  }

  Verdict judge(Tolerances tolerances) {
    return comparison.judge(tolerances, control);
  }

  Analysis analyse(Draft draft, Tolerances tolerances, Verdict verdict) {
    if (evidence == null || !tolerances.readsRunsLike(evidenceReadBy)) {
      evidenceReadBy = tolerances;
      evidence = comparison.evidence(control);
    }
    return new Analysis(
        comparison, draft.savedTolerances(comparison), tolerances, verdict, evidence, control);
  }

  /**
   * Once, judges by a trial bound and drops the result. The JVM then compiles the code for rules
   * before the user's first edit, which would otherwise take several times as long as later ones.
   */
  void warmUp(Draft draft, Analysis analysis) {
    FieldRef ref = warm ? null : analysis.firstFailing().orElse(null);
    warm = true;
    if (ref == null || !metrics(ref).contains(ErrorSize.MAX_ABS)) {
      return;
    }
    double bound = analysis.failingWithin(ref).getFirst().worstAbs() / 2;
    try {
      SourceText trial = write(draft.text(), ref, new Rule(ErrorSize.MAX_ABS, bound, false));
      comparison.warmUp(draft.withText(trial).check(comparison).requireValid(), control);
    } catch (RepriseException takesNoSuchRule) {
      // The first edit is then only slower.
    }
  }

  ErrorSeries series(FieldRef ref, Analysis analysis) {
    return comparison.series(ref.topic(), ref.field(), analysis.tolerances(), control);
  }

  /** The rules for each failing field at or inside the reference. */
  Offer tolerate(Draft draft, FieldRef ref) {
    Tolerances present = tolerances(draft, draft.check(comparison));
    Analysis analysis = analyse(draft, present, judge(present));
    Set<String> failing =
        analysis.failingWithin(analysis.measuredAt(ref)).stream()
            .map(FieldEvidence::field)
            .collect(Collectors.toSet());
    if (failing.isEmpty()) {
      return new Offer(
          draft.text(),
          null,
          "No value fails in " + ref.describe() + ", so there is nothing for a rule to tolerate.");
    }
    SourceText safe = draft.text();
    List<Proposal> risky = new ArrayList<>();
    List<String> remarks = new ArrayList<>();
    for (Proposal proposal : comparison.propose(ref.topic(), failing, present, control)) {
      FieldRef target = new FieldRef(ref.topic(), proposal.field());
      if (metrics(target).isEmpty()) {
        remarks.add(
            "No rule can name " + proposal.field() + ", since the schema does not describe it.");
      } else if (proposal.risk() == null) {
        safe = write(safe, target, proposal.rule());
      } else {
        risky.add(proposal);
        remarks.add("On " + ref.topic() + ", " + proposal.describeRisk() + ".");
      }
    }
    SourceText withRisks = safe;
    for (Proposal proposal : risky) {
      withRisks = write(withRisks, new FieldRef(ref.topic(), proposal.field()), proposal.rule());
    }
    return new Offer(safe, risky.isEmpty() ? null : withRisks, String.join("\n", remarks));
  }

  /**
   * Those that suit a field in each of its types, or all of a topic's fields. Quick, and for any
   * thread.
   */
  List<Metric> metrics(FieldRef ref) {
    TopicType type = comparison.topicTypes().get(ref.topic());
    return type == null ? List.of() : MetricSuitability.metricsFor(type, ref.field());
  }

  /** Quick, and for any thread. */
  SourceText write(SourceText text, FieldRef ref, Rule rule) {
    if (!metrics(ref).contains(Metrics.kindOf(rule.metric()))) {
      throw RepriseException.refused(
          rule.metric().spelling() + " cannot judge " + ref.describe() + ".");
    }
    TopicPattern name = new TopicPattern(ref.topic());
    if (name.isGlob()
        && comparison.topicTypes().keySet().stream().filter(name::matches).count() > 1) {
      throw RepriseException.refused(
          "Nothing was changed: the name "
              + ref.topic()
              + " is also a pattern, so its rule would change other topics too.");
    }
    return RuleWriter.write(text, ref.topic(), ref.field(), rule);
  }
}

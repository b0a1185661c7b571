package dev.reprise.engine.report.saved;

import static java.util.Objects.requireNonNullElse;

import dev.reprise.engine.compare.judge.SinglePair;
import dev.reprise.engine.compare.judge.Strictness;
import dev.reprise.engine.compare.match.Matching;
import dev.reprise.engine.compare.measure.ArrayKeys;
import dev.reprise.engine.compare.measure.MeasureOptions;
import dev.reprise.engine.compare.metric.Metrics;
import dev.reprise.engine.compare.metric.Rule;
import dev.reprise.engine.compare.tolerance.Tolerances;
import dev.reprise.engine.compare.verdict.FieldDifference;
import dev.reprise.engine.compare.verdict.FieldNames;
import dev.reprise.engine.compare.verdict.PairJudge;
import dev.reprise.engine.report.ReportedTopic;
import dev.reprise.engine.report.Result;
import dev.reprise.engine.report.TopicReport;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.encoding.Decoding;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Marks the fields of a first divergence by what the report says of them, and not by judging again,
 * so that the two cannot disagree.
 */
public record ReportedPair(SavedReport report, ReportedTopic reported) implements PairJudge {
  @Override
  public Matching matching(String topic) {
    return report.isDiff()
        ? Matching.byKeys(Agreement.diffRequest(report, Path.of(""), Path.of("")).arrayKeys())
        : Matching.BY_POSITION;
  }

  @Override
  public Result judge(
      String topic,
      Frame baseline,
      Decoding baselineDecoding,
      Frame candidate,
      Decoding candidateDecoding,
      boolean samePlace) {
    MeasureOptions options =
        report.isDiff()
            ? new MeasureOptions(false, true, Map.of(topic, matching(topic)))
            : MeasureOptions.EVERY_BYTE;
    Result exact =
        new SinglePair(options, Strictness.EXACT, Tolerances.NONE)
            .judge(topic, baseline, baselineDecoding, candidate, candidateDecoding, samePlace);
    Set<String> failing =
        reported.fields().map(field -> ArrayKeys.fieldOf(field.path())).collect(Collectors.toSet());
    Map<String, Rule> rules = new HashMap<>();
    List<FieldDifference> explained = new ArrayList<>();
    for (FieldDifference difference : exact.differing()) {
      Optional<TopicReport.AppliedRule> applied = ruleFor(difference.field());
      applied.flatMap(ReportedPair::rule).ifPresent(rule -> rules.put(difference.field(), rule));
      // A report cuts a long list of failing fields, so being absent from it proves nothing.
      if (failing.contains(ArrayKeys.fieldOf(difference.path()))
          || applied.filter(rule -> rule.failedFrames() == 0).isPresent()) {
        explained.add(difference);
      }
    }
    return new Result(
        explained,
        explained.stream()
            .filter(difference -> failing.contains(ArrayKeys.fieldOf(difference.path())))
            .toList(),
        true,
        rules,
        (int)
            Math.min(
                reported.firstDifferingByte().orElse(-1),
                Math.max(baseline.data().byteSize(), candidate.data().byteSize()) - 1),
        exact.uncomparedHeaderParts());
  }

  private Optional<TopicReport.AppliedRule> ruleFor(String field) {
    return FieldNames.outwards(field)
        .flatMap(
            outer -> reported.stored().rules().stream().filter(rule -> rule.field().equals(outer)))
        .findFirst();
  }

  /** Empty for a metric of a later release. */
  private static Optional<Rule> rule(TopicReport.AppliedRule applied) {
    return Metrics.named(applied.metric())
        .map(
            metric ->
                new Rule(
                    metric, requireNonNullElse(applied.bound(), Double.POSITIVE_INFINITY), false));
  }
}

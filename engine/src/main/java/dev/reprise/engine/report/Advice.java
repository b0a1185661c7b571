package dev.reprise.engine.report;

import static java.util.stream.Collectors.joining;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.text.Shell;
import dev.reprise.engine.compare.verdict.DiffSubject;
import dev.reprise.engine.compare.verdict.FieldDifference;
import dev.reprise.engine.compare.verdict.FieldNames;
import dev.reprise.engine.compare.verdict.FieldSummary;
import dev.reprise.engine.compare.verdict.GraphSubject;
import dev.reprise.engine.compare.verdict.ProcessSubject;
import dev.reprise.engine.compare.verdict.RecordingSubject;
import dev.reprise.engine.compare.verdict.RuleResult;
import dev.reprise.engine.compare.verdict.Subject;
import dev.reprise.engine.compare.verdict.TopicResult;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.compare.verdict.Violation;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What to do about a failing verdict. */
public final class Advice {
  private Advice() {}

  /** The flag that would let the verdict's unpaired frames pass, if any fail. */
  public static List<String> neededShare(Verdict verdict) {
    return verdict.topics().stream()
        .filter(
            topic ->
                topic.pairedFrames() > 0
                    && topic.violations().stream().anyMatch(Violation.Unpaired.class::isInstance))
        .map(
            topic ->
                Math.ceilDiv(
                    100 * topic.marks().unpairedFrames(),
                    topic.marks().unpairedFrames() + topic.pairedFrames()))
        .max(Long::compare)
        .map(percent -> List.of("--allow-unpaired", percent + "%"))
        .orElse(List.of());
  }

  public static List<String> lines(CheckReport report) {
    List<String> lines = new ArrayList<>(report.remarks().advice());
    if (report.remarks().acceptable()) {
      lines.add(
          "If this is intended, make it the baseline: reprise bag accept "
              + Shell.quote(report.inputs().name())
              + " -o NEW.mcap");
    }
    return lines;
  }

  static boolean canBeAccepted(Verdict verdict) {
    // A new baseline would break the same checks.
    return verdict.brokenRequirements().isEmpty()
        && verdict.subject().common().overrides().isEmpty()
        && !verdict.subject().common().isOfBase()
        && switch (verdict.subject()) {
          case DiffSubject _, RecordingSubject _ -> false;
          case ProcessSubject _ -> verdict.exitCode() == ExitCode.DATA_DIVERGED;
          case GraphSubject graph ->
              graph.nodeFailures().isEmpty()
                  && !verdict.unjudged().any()
                  && !(graph.changes().isEmpty() && graph.recorder().platformWarning().isPresent())
                  && (verdict.schedule() != null || !verdict.divergences().isEmpty());
        };
  }

  static List<String> hints(Verdict verdict) {
    Subject subject = verdict.subject();

    List<String> lines = new ArrayList<>();
    if (verdict.unjudged().any() && verdict.exitCode() != ExitCode.REFUSED) {
      lines.add("Not judged: " + verdict.unjudged().describe());
    }
    if (!subject.nodeFailures().isEmpty()) {
      return lines;
    }
    for (TopicResult topic : verdict.topics()) {
      topic.rules().stream()
          .filter(RuleResult::wantsNonFiniteMatch)
          .forEach(
              rule ->
                  lines.add(
                      "Field '"
                          + rule.field()
                          + "' of "
                          + topic.topic()
                          + " holds the same NaN or infinity in both runs; add `non_finite: match`"
                          + " to its rule to let those be equal"));
    }
    if (subject instanceof DiffSubject diff) {
      lines.addAll(relaxing(verdict, diff));
      if (verdict.topics().stream()
          .anyMatch(
              topic ->
                  topic.pairedFrames() > 0
                      && topic.violations().stream()
                          .anyMatch(Violation.Unpaired.class::isInstance))) {
        lines.add("Unpaired frames: " + diff.pairingAdvice());
      }
      if (verdict.topics().stream()
          .anyMatch(topic -> topic.baselineFrames() == 0 || topic.candidateFrames() == 0)) {
        lines.add(
            "Topics that only one run has: --map OLD=NEW joins renamed ones, and --exclude TOPIC"
                + " leaves one out");
      }
    }
    return lines;
  }

  /** Offered only where nothing but numbers differs, since no bound can forgive anything else. */
  private static List<String> relaxing(Verdict verdict, DiffSubject diff) {
    List<TopicResult> failing =
        verdict.topics().stream().filter(topic -> topic.divergedFrames() > 0).toList();
    List<FieldSummary> changed =
        failing.stream().flatMap(topic -> topic.fields().changed().stream()).toList();
    if (changed.isEmpty()
        || !verdict.toleranceFile().isEmpty()
        || failing.stream()
            .anyMatch(
                topic ->
                    !topic.fields().schemaChanges().isEmpty()
                        || !topic.fields().undecodable().isEmpty())
        || !changed.stream()
            .allMatch(
                field ->
                    field.kind() == FieldDifference.Kind.VALUE
                        && field.first().numeric()
                        && !field.first().isFlag()
                        && !field.field().contains("("))) {
      return List.of();
    }
    if (changed.stream().allMatch(field -> FieldNames.stampOrCounter(field.field()).isPresent())) {
      return List.of(
          "Only stamps or counters differ. In a file for --tolerance, `kind: time` bounds a stamp,"
              + " and `kind: ignore` leaves a field out.");
    }
    String command =
        Stream.concat(
                Stream.of(verdict.subject().baseline(), diff.candidate()),
                Stream.concat(
                    diff.flags().stream(),
                    diff.flags().contains("--allow-unpaired")
                        ? Stream.of()
                        : neededShare(verdict).stream()))
            .map(Shell::quote)
            .collect(joining(" "));
    return List.of(
        "In the paired frames only numbers differ. If that is noise, a tolerance file relaxes it."
            + " To write one for --tolerance:",
        "  reprise tolerance suggest " + command + " -o tolerance.yaml");
  }
}

package dev.reprise.editor.model;

import dev.reprise.engine.base.text.Decimals;
import dev.reprise.engine.check.cached.FieldOutcome;
import dev.reprise.engine.compare.match.Matching;
import dev.reprise.engine.compare.requirement.Requirement;
import dev.reprise.engine.compare.requirement.Requirements;
import dev.reprise.engine.compare.tolerance.Tolerances;
import dev.reprise.engine.compare.verdict.TopicResult;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.compare.verdict.Violation;
import dev.reprise.engine.report.Findings;
import dev.reprise.engine.report.RequirementReport;
import dev.reprise.engine.report.ViolationText;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * What saving would do, a line for each field.
 *
 * @param hidden what fails with the saved file and passes with the editor's text
 */
public record ChangeSummary(List<String> hidden, List<String> failing) {

  static ChangeSummary of(
      Tolerances saved,
      Tolerances edited,
      Verdict verdict,
      Map<String, Map<String, FieldOutcome>> outcomes) {
    List<String> hidden = new ArrayList<>();
    List<String> failing = new ArrayList<>();
    Map<String, List<Findings.TopicViolation>> violations =
        ViolationText.all(verdict).stream()
            .collect(Collectors.groupingBy(Findings.TopicViolation::topic));
    for (TopicResult result : verdict.topics()) {
      String topic = result.topic();
      String where = " (" + topic + ")";
      int failingBefore = failing.size();
      if (!edited.matching(topic).equals(saved.matching(topic))
          && !edited.matching(topic).equals(Matching.BY_POSITION)) {
        hidden.add("any change of order that the new matching undoes" + where);
      }
      for (FieldOutcome field : outcomes.getOrDefault(topic, Map.of()).values()) {
        if (field.hiddenFrames() > 0) {
          hidden.add(frames(field.hiddenFrames(), field) + size(field) + where);
        }
        if (field.failedFrames() > 0) {
          failing.add(frames(field.failedFrames(), field) + where);
        }
      }
      result.fields().schemaChanges().stream()
          .filter(
              change ->
                  edited.rules(topic).ignores(change.field())
                      && !saved.rules(topic).ignores(change.field()))
          .forEach(
              change ->
                  hidden.add(
                      "a change of schema: " + change.field() + " " + change.describe() + where));
      boolean byField = failing.size() > failingBefore;
      violations.getOrDefault(topic, List.of()).stream()
          .filter(found -> !byField || !isAboutValues(found.violation()))
          .forEach(found -> failing.add(found.detail()));
    }
    violations
        .getOrDefault(Violation.WHOLE_RECORDING, List.of())
        .forEach(found -> failing.add(found.detail()));
    for (Requirement check : saved.requirements().all()) {
      if (!isKept(check, saved.requirements(), edited.requirements())) {
        hidden.add("what the saved check '" + check.name() + "' catches");
      }
    }
    RequirementReport.all(verdict).stream()
        .filter(RequirementReport::broken)
        .forEach(check -> failing.add(check.detail()));
    switch (verdict.exitCode()) {
      case NODE_FAILED -> failing.addFirst("a node failed, which no tolerance can pass");
      case SCHEDULE_DIVERGED ->
          failing.addFirst("the schedule diverged, which no tolerance can pass");
      case REFUSED -> failing.addFirst("nothing is compared, which is never a pass");
      default -> {}
    }
    return new ChangeSummary(List.copyOf(hidden), List.copyOf(failing));
  }

  public String describeHidden() {
    return hidden.isEmpty()
        ? "Hides nothing that the saved rules catch."
        : "Newly hides " + String.join(";\n", hidden);
  }

  public String describeFailing() {
    return failing.isEmpty() ? "Nothing fails." : "Still fails: " + String.join(";\n", failing);
  }

  private static boolean isKept(Requirement check, Requirements saved, Requirements edited) {
    return edited.all().contains(check)
        && check.signals().stream()
            .allMatch(
                name -> Objects.equals(saved.signals().get(name), edited.signals().get(name)));
  }

  private static boolean isAboutValues(Violation violation) {
    return violation instanceof Violation.ByteMismatch
        || violation instanceof Violation.ToleranceExceeded;
  }

  private static String frames(long count, FieldOutcome field) {
    return String.format(
        Locale.ROOT, "%,d %s of %s", count, count == 1 ? "frame" : "frames", field.field());
  }

  private static String size(FieldOutcome field) {
    return (field.worstHidden() > 0 || !field.hidesUnmeasurable()
            ? ", up to " + Decimals.rounded(field.worstHidden())
            : "")
        + (field.hidesUnmeasurable() ? ", with changes of text, length or finiteness" : "");
  }
}

package dev.reprise.engine.report.format;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.text.Printable;
import dev.reprise.engine.compare.verdict.Role;
import dev.reprise.engine.report.CheckReport;
import dev.reprise.engine.report.Inputs;
import dev.reprise.engine.report.Remarks;
import dev.reprise.engine.report.Report;
import dev.reprise.engine.report.ReportedTopic;
import dev.reprise.engine.report.SuiteReport;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A short report for a pull request or a job summary. Text from outside stands only in code spans,
 * where it can be no markup, link or mention.
 */
final class MarkdownReport {
  private static final int RECORDINGS_DETAILED = 5;
  private static final int ITEMS_SHOWN = 5;
  private static final int SUITE_WARNINGS_SHOWN = 20;
  private static final int ERROR_LINES_SHOWN = 15;
  private static final int LINE_CHARS = 240;

  private final List<String> lines = new ArrayList<>();

  private MarkdownReport() {}

  static String of(Report report) {
    MarkdownReport page = new MarkdownReport();
    ExitCode exit = report.exitCode();
    page.paragraph(
        "### "
            + (report.passed() ? "✅" : "❌")
            + " Reprise: "
            + exit.label()
            + " (exit "
            + exit.code()
            + ")");
    switch (report) {
      case CheckReport check -> page.check(check.inputs().name(), check);
      case SuiteReport suite -> page.suite(suite);
    }
    return String.join("\n", page.lines);
  }

  private void suite(SuiteReport suite) {
    List<SuiteReport.Entry> all = suite.gravestFirst();
    List<SuiteReport.Entry> failed =
        all.stream().filter(entry -> !entry.report().passed()).toList();
    error(suite);
    paragraph((all.size() - failed.size()) + " of " + all.size() + " recording(s) passed.");
    list(
        "Warnings",
        suite.warnings().stream().map(MarkdownReport::code).toList(),
        SUITE_WARNINGS_SHOWN);
    for (SuiteReport.Entry entry : failed.stream().limit(RECORDINGS_DETAILED).toList()) {
      ExitCode exit = entry.report().exitCode();
      paragraph("#### Exit " + exit.code() + ": " + exit.label());
      check(entry.name(), entry.report());
    }
    list(
        "Also failed",
        failed.stream()
            .skip(RECORDINGS_DETAILED)
            .map(entry -> code(entry.name()) + ": " + entry.report().exitCode().label())
            .toList());
    list(
        "Passed, but not byte for byte in full",
        all.stream()
            .filter(
                entry -> entry.report().passed() && !entry.report().remarks().caveats().isEmpty())
            .map(
                entry ->
                    code(entry.name())
                        + ": "
                        + code(String.join("; ", entry.report().remarks().caveats())))
            .toList());
  }

  private void check(String recording, CheckReport report) {
    String name = recording.isEmpty() ? "" : code(recording) + ": ";
    if (report.error() != null) {
      paragraph(name + "there is no verdict.");
      error(report);
    } else if (report.passed() || report.inputs().kind() == Inputs.Kind.RECORDING) {
      paragraph(name + code(report.summary()));
    } else {
      paragraph(
          name
              + report.findings().topicsPassed()
              + " of "
              + report.findings().topicsChecked()
              + " topic(s) matched.");
    }
    Remarks remarks = report.remarks();
    list("", findings(report));
    list(
        "Changed since the recording",
        remarks.changes().stream().map(MarkdownReport::code).toList());
    list("Warnings", remarks.warnings().stream().map(MarkdownReport::code).toList());
    list("Left out or tolerated", remarks.notes().stream().map(MarkdownReport::code).toList());
    String reproduce = report.origin().commands().reproduce();
    String accept = report.origin().commands().accept();
    if (!report.passed() && !reproduce.isEmpty()) {
      paragraph(
          accept.isEmpty() ? "To reproduce:" : "To reproduce, and to accept it if it is intended:");
      block(accept.isEmpty() ? List.of(reproduce) : List.of(reproduce, accept));
    }
  }

  private static List<String> findings(CheckReport report) {
    List<String> findings = new ArrayList<>();
    report
        .findings()
        .nodeFailures()
        .forEach(failure -> findings.add("**failure** " + code(report.describe(failure))));
    if (report.findings().schedule() != null) {
      findings.add("**schedule** " + code(report.findings().schedule().detail()));
    }
    report
        .brokenRequirements()
        .forEach(broken -> findings.add("**check** " + code(broken.detail())));
    for (ReportedTopic topic :
        report.failedTopics().stream().flatMap(ReportedTopic::perCause).toList()) {
      String role = topic.role() == Role.CAUSE ? "**cause**" : topic.roleLabel();
      findings.add(
          (role.isEmpty() ? "" : role + " ")
              + code(topic.name())
              + " "
              + code(topic.finding())
              + topic.deviations().stream()
                  .limit(ITEMS_SHOWN)
                  .map(line -> "\n  - " + code(line))
                  .collect(joining()));
    }
    return findings;
  }

  private void error(Report report) {
    block(requireNonNullElse(report.error(), "").lines().limit(ERROR_LINES_SHOWN).toList());
  }

  private void paragraph(String markdown) {
    lines.add(markdown);
    lines.add("");
  }

  private void list(String heading, List<String> items) {
    list(heading, items, ITEMS_SHOWN);
  }

  private void list(String heading, List<String> items, int shown) {
    if (items.isEmpty()) {
      return;
    }
    if (!heading.isEmpty()) {
      paragraph(heading + ":");
    }
    items.stream().limit(shown).forEach(item -> lines.add("- " + item));
    if (items.size() > shown) {
      lines.add("- and " + (items.size() - shown) + " more");
    }
    lines.add("");
  }

  private void block(List<String> text) {
    if (!text.isEmpty()) {
      String body =
          text.stream()
              .map(line -> Printable.cut(Printable.line(line), 4 * LINE_CHARS))
              .collect(joining("\n"));
      String fence = fenceAround(body, "```");
      paragraph(fence + "\n" + body + "\n" + fence);
    }
  }

  private static String code(String text) {
    String line = Printable.cut(Printable.line(text), LINE_CHARS);
    String fence = fenceAround(line, "`");
    return fence.length() == 1 && !line.isBlank()
        ? fence + line + fence
        : fence + " " + line + " " + fence;
  }

  private static String fenceAround(String text, String shortest) {
    return Stream.iterate(shortest, fence -> fence + "`")
        .filter(fence -> !text.contains(fence))
        .findFirst()
        .orElseThrow();
  }
}

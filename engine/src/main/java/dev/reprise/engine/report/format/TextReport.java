package dev.reprise.engine.report.format;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.text.Printable;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.report.Advice;
import dev.reprise.engine.report.CheckReport;
import dev.reprise.engine.report.Explanation;
import dev.reprise.engine.report.Findings;
import dev.reprise.engine.report.Match;
import dev.reprise.engine.report.RequirementReport;
import dev.reprise.engine.report.TopicReport;
import java.util.ArrayList;
import java.util.List;

/** A report as lines for a terminal. */
public final class TextReport {
  private final CheckReport report;
  private final Findings findings;
  private final String name;
  private final List<String> lines = new ArrayList<>();

  private TextReport(CheckReport report) {
    this.report = report;
    findings = report.findings();
    name = report.inputs().name();
  }

  public static List<String> lines(Verdict verdict) {
    return lines(CheckReport.of(verdict));
  }

  public static List<String> lines(CheckReport report) {
    return printable(
        switch (report.inputs().kind()) {
          case GRAPH -> ResimText.withVerdict(report);
          case RECORDING -> new TextReport(report).ofRecording();
          case DIFF -> new TextReport(report).ofDiff();
          case PROCESS -> new TextReport(report).ofProcess();
        });
  }

  /** Only how the topics differ, for a verdict that another program has printed. */
  public static List<String> linesByField(Verdict verdict) {
    return printable(TopicTable.lines(CheckReport.of(verdict)));
  }

  /** For a graph's resim that was not asked to judge. */
  public static List<String> linesWithoutVerdict(Verdict verdict) {
    return printable(ResimText.withoutVerdict(CheckReport.of(verdict)));
  }

  private static List<String> printable(List<String> lines) {
    return lines.stream().map(Printable::line).toList();
  }

  /** The checks that held, and then those that broke. The undecided ones are among the notes. */
  static List<String> requirements(CheckReport report) {
    List<String> lines = new ArrayList<>();
    report.compared().requirements().stream()
        .filter(RequirementReport::held)
        .forEach(held -> lines.add(held.detail()));
    if (!report.brokenRequirements().isEmpty()) {
      lines.add("BROKEN CHECK: " + report.inputs().name());
      report.brokenRequirements().forEach(broken -> lines.add("  - " + broken.detail()));
    }
    return lines;
  }

  private List<String> ofRecording() {
    lines.addAll(report.remarks().caveatLines());
    findings.nodeFailures().forEach(failure -> lines.add(report.describe(failure)));
    findings.violations().forEach(loss -> lines.add(loss.detail()));
    return end("check", broken(), " (" + report.summary() + ")");
  }

  private String broken() {
    return report.brokenRequirements().size()
        + " of "
        + report.compared().requirements().size()
        + " check(s) broken";
  }

  private List<String> ofDiff() {
    lines.add("frames paired " + report.inputs().pairing());
    if (report.error() == null) {
      lines.addAll(TopicTable.lines(report));
    }
    Findings.Schedule schedule = findings.schedule();
    if (schedule != null) {
      lines.add(schedule.detail());
      lines.add("  fires (baseline | candidate):");
      lines.addAll(ResimText.fires(schedule));
    }
    lines.addAll(report.remarks().caveatLines());
    lines.addAll(ResimText.readNotes(findings));
    List<TopicReport> topics = report.compared().topics();
    String compared =
        topics.stream().mapToLong(topic -> topic.frames().pairedFrames()).sum()
            + " frame(s) compared, "
            + matched();
    return end(
        "diff", compared, " (" + compared + " " + Explanation.howPassed(topics, false) + ")");
  }

  /** An incomplete log is no verdict, but what its replay found is what a crash is debugged by. */
  private List<String> ofProcess() {
    lines.add("process: " + requireNonNull(report.inputs().process()).name());
    lines.addAll(report.remarks().caveatLines());
    for (Findings.Failure failure : findings.nodeFailures()) {
      lines.addAll(List.of("PROCESS FAILURE: " + name, "  " + failure.reason()));
    }
    if (findings.schedule() != null) {
      lines.addAll(List.of("INPUT MISMATCH: " + name, "  " + findings.schedule().detail()));
    }
    if (!report.failedTopics().isEmpty()) {
      lines.addAll(TopicTable.lines(report));
    }
    String steps = findings.steps() + " step(s) replayed";
    boolean identical = Match.of(report.compared().topics()) != Match.WITHIN_TOLERANCE;
    return end(
        "replay",
        steps + ", " + matched(),
        " (" + (identical ? "identical; " : "") + steps + "). " + report.summary());
  }

  private List<String> end(String check, String ifFailed, String ifPassed) {
    lines.addAll(requirements(report));
    lines.addAll(report.remarks().changeLines());
    lines.add("");
    if (report.passed()) {
      lines.add(check + " PASS: " + name + ifPassed);
    } else if (report.error() != null) {
      lines.add("Error: " + name + ": " + report.error());
    } else {
      lines.add(check + " FAILED: " + name + " (" + ifFailed + ")");
      lines.addAll(Advice.lines(report));
    }
    return lines;
  }

  private String matched() {
    return findings.topicsPassed()
        + "/"
        + findings.topicsChecked()
        + " topic(s) matched"
        + (report.brokenRequirements().isEmpty() ? "" : ", " + broken());
  }
}

package dev.reprise.engine.report.format;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.compare.verdict.ScheduleDivergence;
import dev.reprise.engine.report.Advice;
import dev.reprise.engine.report.CheckReport;
import dev.reprise.engine.report.Explanation;
import dev.reprise.engine.report.Findings;
import dev.reprise.engine.report.FirstDivergence;
import dev.reprise.engine.report.ReportedTopic;
import java.util.ArrayList;
import java.util.List;

/** The verdict of a graph's resim. Cerulion's lines are kept to the letter; ours stand between. */
final class ResimText {
  private static final int FIELDS_SHOWN = 4;

  private final CheckReport report;
  private final Findings findings;
  private final String name;
  private final String ticks;
  private final List<String> lines = new ArrayList<>();

  private ResimText(CheckReport report) {
    this.report = report;
    findings = report.findings();
    name = report.inputs().name();
    ticks = findings.steps() + " tick(s) replayed";
    Findings.Coordination coordination = requireNonNull(findings.coordination());
    lines.add(
        "coordination: "
            + coordination.mode()
            + (coordination.inferred() ? " (inferred: no coordination stamp)" : ""));
    lines.addAll(report.remarks().caveatLines());
  }

  static List<String> withVerdict(CheckReport report) {
    ResimText text = new ResimText(report);
    text.readLog();
    text.outcome();
    return text.lines;
  }

  static List<String> withoutVerdict(CheckReport report) {
    ResimText text = new ResimText(report);
    long frames =
        report.compared().topics().stream()
            .mapToLong(topic -> topic.frames().candidateFrames())
            .sum();
    text.lines.add(
        (text.findings.nodeFailures().isEmpty() ? "resim (no verdict): " : "resim FAILED: ")
            + text.name
            + " ("
            + text.ticks
            + ", "
            + frames
            + " frame(s) produced)");
    text.nodeFailures();
    text.lines.addAll(report.remarks().changeLines());
    return text.lines;
  }

  static List<String> readNotes(Findings findings) {
    return findings.divergedReads().stream().map(edge -> "NOTE: " + edge.detail()).toList();
  }

  /** Both runs' fires around the first that differs. */
  static List<String> fires(Findings.Schedule schedule) {
    return schedule.context().stream()
        .map(
            row ->
                (row.position() == schedule.position() ? "  >> [" : "     [")
                    + row.position()
                    + "] "
                    + ScheduleDivergence.Fire.describe(row.baseline())
                    + " | "
                    + ScheduleDivergence.Fire.describe(row.candidate()))
        .toList();
  }

  private void readLog() {
    Findings.ReadStatus log = requireNonNull(findings.readLog());
    lines.addAll(readNotes(findings));
    lines.add(
        "read log: "
            + switch (requireNonNull(log.status())) {
              case VERIFIED_CLEAN ->
                  "verified clean (" + log.edgesCompared() + " edge(s) compared)";
              case INERT -> "inert (the bag carries no read-outcome records)";
              case NOT_EXERCISED ->
                  "NOT EXERCISED (no reads paired — e.g. --duration ended before the first read)";
              case DIVERGED ->
                  "DIVERGED (redundant verifier — verdict unaffected; see the NOTE above)";
            });
  }

  private void outcome() {
    if (report.passed()) {
      lines.addAll(TextReport.requirements(report));
      lines.addAll(report.remarks().changeLines());
      lines.add("");
      String how = Explanation.howPassed(report.compared().topics(), false);
      lines.add(
          "replay PASS: "
              + name
              + " ("
              + ticks
              + ", "
              + passedShare()
              + " topic(s) matched "
              + how
              + " and were credited)");
      return;
    }
    lines.add("");
    if (findings.nodeFailures().stream().anyMatch(Findings.Failure::unjudged)) {
      findings
          .nodeFailures()
          .forEach(failure -> failure.asNodeFailure().describe().lines().forEach(lines::add));
    } else {
      nodeFailures();
    }
    if (report.error() == null) {
      schedule();
      content();
      lines.addAll(TextReport.requirements(report));
    }
    lines.addAll(report.remarks().changeLines());
    lines.addAll(
        report.error() == null
            ? Advice.lines(report)
            : List.of("Error: " + name + ": " + report.error()));
  }

  private void nodeFailures() {
    if (findings.nodeFailures().isEmpty()) {
      return;
    }
    lines.add("NODE FAILURE: " + name);
    for (Findings.Failure stored : findings.nodeFailures()) {
      NodeFailure failure = stored.asNodeFailure();
      lines.add(
          "  - node '"
              + failure.nodeId()
              + "' suffered a panic-class failure during replay: "
              + failure.headline());
      lines.add("      " + failure.when() + (failure.details().isEmpty() ? "" : ":"));
      failure.details().forEach(line -> lines.add("        " + line));
    }
    lines.add(
        "  A crashed candidate is the ROOT CAUSE (exit 3); any trace/data divergence below is"
            + " downstream fallout.");
  }

  private void schedule() {
    Findings.Schedule schedule = findings.schedule();
    if (schedule == null) {
      return;
    }
    lines.add("FIRE-SCHEDULE DIVERGENCE: " + name);
    lines.add(
        "  "
            + ticks
            + "; the replayed schedule diverged from the recording at fire "
            + schedule.position()
            + ":");
    lines.add("  " + schedule.detail());
    lines.add("  recorded: " + ScheduleDivergence.Fire.describe(schedule.baseline()));
    lines.add("  replayed: " + ScheduleDivergence.Fire.describe(schedule.candidate()));
    lines.add("  context (recorded | replayed):");
    lines.addAll(fires(schedule));
  }

  private void content() {
    List<ReportedTopic> failed =
        report.failedTopics().stream().filter(topic -> !topic.unjudged()).toList();
    if (failed.isEmpty()) {
      return;
    }
    int violations = failed.stream().mapToInt(topic -> topic.violations().size()).sum();
    lines.add("FRAME-CONTENT DIVERGENCE: " + name);
    lines.add(
        "  "
            + ticks
            + "; "
            + passedShare()
            + " topic(s) matched and were credited; "
            + violations
            + " violation(s):");
    for (ReportedTopic topic : failed) {
      topic
          .violations()
          .forEach(
              found ->
                  lines.add(
                      "  - "
                          + topic.name()
                          + " ["
                          + found.violation().label()
                          + "]: "
                          + found.detail()));
      topic.first().ifPresent(first -> divergence(first, topic.stored().frames().extent()));
      topic.ofOtherNodes().forEach(line -> lines.add("      " + line));
      topic.deviations().forEach(line -> lines.add("      " + line));
    }
    lines.add("  Topics passed: " + passedShare());
  }

  private void divergence(FirstDivergence first, String extent) {
    lines.add(
        "      "
            + (first.describeRole().isEmpty() ? "" : first.describeRole() + ": ")
            + first.detail());
    first.fields().stream()
        .limit(FIELDS_SHOWN)
        .skip(1)
        .forEach(field -> lines.add("      also " + field.describe()));
    int hidden = first.fields().size() + first.moreFields() - FIELDS_SHOWN;
    if (hidden > 0) {
      lines.add("      and " + hidden + " more field(s)");
    }
    lines.add("      first at " + first.where() + "; " + extent);
  }

  private String passedShare() {
    return findings.topicsPassed() + "/" + findings.topicsChecked();
  }
}

package dev.reprise.engine.report;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.base.text.Printable;
import dev.reprise.engine.compare.verdict.DiffSubject;
import dev.reprise.engine.compare.verdict.Divergence;
import dev.reprise.engine.compare.verdict.GraphSubject;
import dev.reprise.engine.compare.verdict.ProcessSubject;
import dev.reprise.engine.compare.verdict.ReadLog;
import dev.reprise.engine.compare.verdict.ScheduleDivergence;
import dev.reprise.engine.compare.verdict.Subject;
import dev.reprise.engine.compare.verdict.TopicResult;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.compare.verdict.Violation;
import dev.reprise.engine.recording.trace.RecorderStamp;
import java.util.ArrayList;
import java.util.List;

/**
 * A verdict as lines for a terminal. Cerulion's lines are kept to the letter; ours stand between.
 */
public final class TextReport {
  private static final int FIELDS_SHOWN = 4;

  private final Verdict verdict;
  private final Subject subject;
  private final List<String> lines = new ArrayList<>();

  private TextReport(Verdict verdict) {
    this.verdict = verdict;
    subject = verdict.subject();
  }

  public static List<String> lines(Verdict verdict) {
    TextReport report = new TextReport(verdict);
    report.preamble();
    if (verdict.subject() instanceof GraphSubject
        || (verdict.subject() instanceof DiffSubject && verdict.stepsReplayed() > 0)) {
      report.readLog();
    }
    report.outcome();
    return report.printable();
  }

  /** Only how the fields differ, for a verdict that another program has printed. */
  public static List<String> linesByField(Verdict verdict) {
    return FieldTable.lines(verdict).stream().map(Printable::line).toList();
  }

  /** For a resim that was not asked to judge. */
  public static List<String> linesWithoutVerdict(Verdict verdict) {
    TextReport report = new TextReport(verdict);
    report.preamble();
    long frames = verdict.topics().stream().mapToLong(TopicResult::candidateFrames).sum();
    report.lines.add(
        (report.subject.nodeFailures().isEmpty() ? "resim (no verdict): " : "resim FAILED: ")
            + report.subject.baseline()
            + " ("
            + verdict.stepsReplayed()
            + " tick(s) replayed, "
            + frames
            + " frame(s) produced)");
    report.nodeFailures();
    report.changes();
    return report.printable();
  }

  private List<String> printable() {
    return lines.stream().map(Printable::line).toList();
  }

  private void preamble() {
    DiffSubject second = subject instanceof DiffSubject diff ? diff : null;
    RecorderStamp recorder = subject.recorder();
    if (subject instanceof ProcessSubject process) {
      lines.add("process: " + process.process());
    } else if (second == null) {
      lines.add(
          "coordination: "
              + recorder.coordination()
              + (recorder.coordinationInferred() ? " (inferred: no coordination stamp)" : ""));
    } else {
      lines.add("frames paired " + second.pairing());
      if (verdict.exitCode() != ExitCode.REFUSED) {
        lines.addAll(FieldTable.lines(verdict));
      }
    }
    verdict.warnings().forEach(warning -> lines.add("WARNING: " + warning));
    verdict.notes().forEach(note -> lines.add("NOTE: " + note));
  }

  private void readLog() {
    ReadLog log = verdict.readLog();
    log.diverged().forEach(edge -> lines.add("NOTE: " + edge.detail()));
    lines.add(
        "read log: "
            + switch (log.status()) {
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
    DiffSubject second = subject instanceof DiffSubject diff ? diff : null;
    if (subject instanceof ProcessSubject) {
      processOutcome();
      return;
    }
    if (verdict.passed()) {
      changes();
      lines.add("");
      lines.add(
          (second == null ? "replay" : "diff")
              + " PASS: "
              + subject.name()
              + " ("
              + work()
              + ", "
              + passedShare()
              + " topic(s) matched "
              + Explanation.howPassed(verdict)
              + " and were credited)");
      return;
    }
    lines.add("");
    if (verdict.unjudged().failure()) {
      subject.nodeFailures().forEach(failure -> failure.describe().lines().forEach(lines::add));
    }
    if (verdict.exitCode() == ExitCode.REFUSED) {
      changes();
      lines.add("Error: " + subject.name() + ": " + Explanation.nothingCompared(verdict));
      return;
    }
    if (!verdict.unjudged().failure()) {
      nodeFailures();
    }
    schedule();
    content();
    changes();
    lines.addAll(Advice.lines(verdict));
  }

  /** An incomplete log is no verdict, but what its replay found is what a crash is debugged by. */
  private void processOutcome() {
    lines.add("");
    for (NodeFailure failure : subject.nodeFailures()) {
      lines.addAll(List.of("PROCESS FAILURE: " + subject.name(), "  " + failure.reason()));
    }
    if (verdict.schedule() != null) {
      lines.addAll(
          List.of("INPUT MISMATCH: " + subject.name(), "  " + verdict.schedule().detail()));
    }
    content();
    changes();
    if (verdict.passed()) {
      lines.add(
          "replay PASS: "
              + subject.name()
              + " ("
              + (Explanation.howPassed(verdict).contains("tolerance") ? "" : "identical; ")
              + work()
              + "). "
              + Explanation.of(verdict));
    } else if (verdict.exitCode() == ExitCode.REFUSED) {
      lines.add("Error: " + subject.name() + ": " + Explanation.nothingCompared(verdict));
    } else {
      lines.addAll(Advice.lines(verdict));
    }
  }

  private String work() {
    if (subject instanceof ProcessSubject) {
      return verdict.stepsReplayed() + " window(s) replayed";
    }
    return subject instanceof GraphSubject
        ? verdict.stepsReplayed() + " tick(s) replayed"
        : verdict.topics().stream().mapToLong(TopicResult::pairedFrames).sum()
            + " frame(s) compared";
  }

  private void nodeFailures() {
    if (subject.nodeFailures().isEmpty()) {
      return;
    }
    lines.add("NODE FAILURE: " + subject.name());
    for (NodeFailure failure : subject.nodeFailures()) {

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
    ScheduleDivergence schedule = verdict.schedule();
    if (schedule == null) {
      return;
    }
    lines.add("FIRE-SCHEDULE DIVERGENCE: " + subject.name());
    lines.add(
        "  "
            + verdict.stepsReplayed()
            + " tick(s) replayed; the replayed schedule diverged from the recording at fire "
            + schedule.at().position()
            + ":");
    lines.add("  " + schedule.detail());
    lines.add("  recorded: " + ScheduleDivergence.Fire.describe(schedule.at().baseline()));
    lines.add("  replayed: " + ScheduleDivergence.Fire.describe(schedule.at().candidate()));
    lines.add("  context (recorded | replayed):");
    for (ScheduleDivergence.Row row : schedule.context()) {
      lines.add(
          (row.equals(schedule.at()) ? "  >> [" : "     [")
              + row.position()
              + "] "
              + ScheduleDivergence.Fire.describe(row.baseline())
              + " | "
              + ScheduleDivergence.Fire.describe(row.candidate()));
    }
  }

  private void content() {
    if (verdict.judgedViolations().isEmpty()) {
      return;
    }
    lines.add("FRAME-CONTENT DIVERGENCE: " + subject.name());
    lines.add(
        "  "
            + work()
            + "; "
            + passedShare()
            + " topic(s) matched and were credited; "
            + verdict.judgedViolations().size()
            + " violation(s):");
    for (TopicResult topic : verdict.judgedTopics()) {
      topic.violations().forEach(this::violation);
      Divergence first = topic.first();
      if (first != null) {
        // Without a trace nothing is known of causes, and the summary by field has said the rest.
        if (verdict.stepsReplayed() == 0) {
          lines.add(
              "      first at "
                  + Explanation.where(first, subject)
                  + ": "
                  + Explanation.what(first, subject));
          continue;
        }
        lines.add("      " + Explanation.role(first) + ": " + Explanation.what(first, subject));
        first.fields().stream()
            .limit(FIELDS_SHOWN)
            .skip(1)
            .forEach(field -> lines.add("      also " + Explanation.field(field, subject)));
        if (first.fields().size() > FIELDS_SHOWN) {
          lines.add("      and " + (first.fields().size() - FIELDS_SHOWN) + " more field(s)");
        }
        lines.add(
            "      first at "
                + Explanation.where(first, subject)
                + "; "
                + Explanation.extent(topic));
      }
    }
    verdict.recordingViolations().forEach(this::violation);
    lines.add("  Topics passed: " + passedShare());
  }

  private void violation(Violation violation) {
    lines.add(
        "  - " + violation.topic() + " [" + violation.kind().label() + "]: " + violation.detail());
  }

  private void changes() {
    subject
        .changes()
        .forEach(change -> lines.add("changed since the recording: " + change.describe()));
  }

  private String passedShare() {
    return verdict.topicsPassed() + "/" + verdict.topics().size();
  }
}

package dev.reprise.engine.report.cerulion;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.compare.verdict.Violation;
import dev.reprise.engine.report.CheckReport;
import dev.reprise.engine.report.Compared;
import dev.reprise.engine.report.Findings;
import dev.reprise.engine.report.FirstDivergence;
import dev.reprise.engine.report.Inputs;
import dev.reprise.engine.report.Provenance;
import dev.reprise.engine.report.Remarks;
import dev.reprise.engine.report.ReportJson;
import dev.reprise.engine.report.Result;
import dev.reprise.engine.report.StoredFrame;
import dev.reprise.engine.report.TopicReport;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives Cerulion's JSON report the parts of ours that follow from it. Its own keys stay as they
 * are.
 */
public final class CerulionReport {
  private static final String NAME = "Cerulion's report";

  /** The keys that we read and never write. */
  private record Extras(
      @Nullable Aborted aborted,
      List<String> unmodelledTopics,
      List<JsonNode> declinedFrameComparisons) {}

  private record Aborted(String error) {}

  private CerulionReport() {}

  /**
   * @param exitCode what the command ended with; null to tell it from the report
   */
  public static CheckReport of(
      ObjectNode theirs, @Nullable ExitCode exitCode, Provenance provenance) {
    Extras extras = ReportJson.read(theirs, Extras.class, NAME);
    ExitCode code = exitCode == null ? exitCode(findings(theirs), extras) : exitCode;
    ObjectNode stored = theirs.deepCopy().put("passed", code == ExitCode.PASS);
    Findings findings = findings(stored);
    String summary = summary(findings, extras, code);
    boolean judged =
        List.of(ExitCode.PASS, ExitCode.DATA_DIVERGED, ExitCode.SCHEDULE_DIVERGED).contains(code)
            || !findings.nodeFailures().isEmpty();
    CheckReport bare =
        CheckReport.of(Result.of(code, summary, judged ? null : summary), provenance);
    return new CheckReport(
        findings,
        bare.result(),
        bare.inputs(),
        remarks(findings, extras),
        bare.origin(),
        topics(findings),
        stored);
  }

  /**
   * Adds what our diff of the baseline and the replayed frames shows. The verdict stays Cerulion's.
   */
  public static CheckReport withDiff(CheckReport theirs, CheckReport diff) {
    Map<String, TopicReport> topics = new LinkedHashMap<>();
    theirs.compared().topics().forEach(topic -> topics.put(topic.name(), topic));
    for (TopicReport topic : diff.compared().topics()) {
      boolean passesForCerulion = !topics.containsKey(topic.name());
      if (topic.passed() == passesForCerulion) {
        topics.put(topic.name(), topic);
      }
    }
    Inputs inputs = theirs.inputs();
    return theirs.with(
        new Inputs(
            inputs.toleranceFile(),
            diff.inputs().toleranceText(),
            inputs.baseline(),
            null,
            inputs.pairing(),
            diff.inputs().diffFlags(),
            null),
        diff.compared().with(List.copyOf(topics.values())));
  }

  private static String summary(Findings findings, Extras extras, ExitCode code) {
    if (code == ExitCode.PASS) {
      return "Cerulion passed "
          + findings.topicsPassed()
          + " of "
          + findings.topicsChecked()
          + " topic(s)";
    }
    return Stream.of(
            findings.nodeFailures().stream()
                .map(failure -> "Node '" + failure.nodeId() + "' failed: " + failure.reason()),
            Stream.ofNullable(findings.schedule()).map(Findings.Schedule::detail),
            findings.violations().stream().map(Findings.TopicViolation::detail),
            Stream.ofNullable(extras.aborted()).map(Aborted::error),
            findings.divergedReads().stream().map(Findings.Edge::detail))
        .flatMap(Function.identity())
        .filter(reason -> !reason.isEmpty())
        .findFirst()
        .orElse(
            findings.topicsPassed() == 0
                ? "Not judged: Cerulion compared no topic, so nothing is proven"
                : "Cerulion did not pass the run, and its report does not say why");
  }

  private static Findings findings(ObjectNode theirs) {
    return ReportJson.read(theirs, Findings.class, NAME);
  }

  private static ExitCode exitCode(Findings findings, Extras extras) {
    if (!findings.nodeFailures().isEmpty()) {
      return ExitCode.NODE_FAILED;
    }
    if (findings.schedule() != null) {
      return ExitCode.SCHEDULE_DIVERGED;
    }
    if (!findings.violations().isEmpty()) {
      return ExitCode.DATA_DIVERGED;
    }
    if (!findings.passed()) {
      return extras.aborted() == null ? ExitCode.SCHEDULE_DIVERGED : ExitCode.INTERNAL_ERROR;
    }
    return findings.topicsPassed() > 0 ? ExitCode.PASS : ExitCode.REFUSED;
  }

  private static Remarks remarks(Findings findings, Extras extras) {
    return Remarks.of(
        findings.envDivergence().stream()
            .map(change -> "env divergence: " + change.detail())
            .toList(),
        Stream.of(
                findings.ros2EntriesSkipped().stream()
                    .map(entry -> "ros2_entries_skipped: " + entry),
                extras.unmodelledTopics().stream().map(topic -> "unmodelled_topics: " + topic),
                extras.declinedFrameComparisons().stream()
                    .map(item -> "declined_frame_comparisons: " + item))
            .flatMap(Function.identity())
            .toList());
  }

  private static Compared topics(Findings findings) {
    Map<String, TopicReport> topics = new LinkedHashMap<>();
    for (Findings.TopicViolation found : findings.violations()) {
      topics.merge(
          found.topic(),
          TopicReport.failed(found.topic(), first(found)),
          (earlier, later) -> earlier.first() == null ? later : earlier);
    }
    topics.remove(Violation.WHOLE_RECORDING);
    return Compared.of(List.copyOf(topics.values()));
  }

  /** Only where the violation names a pair of frames. */
  private static @Nullable FirstDivergence first(Findings.TopicViolation found) {
    Violation violation = found.violation();
    if (violation instanceof Violation.Unpaired || violation.baselineFrame().isEmpty()) {
      return null;
    }
    StoredFrame frame = StoredFrame.at(violation.baselineFrame().getAsLong(), null);
    Integer offset =
        violation instanceof Violation.ByteMismatch bytes
            ? Integer.valueOf(bytes.byteOffset())
            : null;
    return FirstDivergence.at(frame, frame, offset, "frame " + frame.index(), found.detail());
  }
}

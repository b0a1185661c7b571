package dev.reprise.engine.report.saved;

import static java.util.Objects.requireNonNullElse;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.report.CheckReport;
import dev.reprise.engine.report.FileIdentity;
import dev.reprise.engine.report.Findings;
import dev.reprise.engine.report.Inputs;
import dev.reprise.engine.report.Origin;
import dev.reprise.engine.report.Provenance;
import dev.reprise.engine.report.Report;
import dev.reprise.engine.report.ReportedTopic;
import dev.reprise.engine.report.RequirementReport;
import dev.reprise.engine.report.SuiteReport;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A report as the window lists it.
 *
 * @param name in a suite the recording's, and otherwise the file's
 */
public record SavedReport(String name, Report report) {
  /** Of a whole suite, only its result. */
  public CheckReport check() {
    return switch (report) {
      case CheckReport check -> check;
      case SuiteReport suite ->
          CheckReport.of(suite.result(), Provenance.UNKNOWN).withWarnings(suite.warnings());
    };
  }

  public ExitCode exitCode() {
    return report.exitCode();
  }

  public String summary() {
    return report.summary();
  }

  /** Why the run could not be judged, with any compiler output; or empty. */
  public String error() {
    return requireNonNullElse(report.error(), "");
  }

  public List<ReportedTopic> failedTopics() {
    return check().failedTopics();
  }

  public boolean namesAFailure() {
    return check().namesAFailure();
  }

  public boolean isSuite() {
    return report instanceof SuiteReport;
  }

  /** Whether {@code --duration} limited the run. */
  public boolean isBounded() {
    return check().findings().rankExecution().stream().anyMatch(Findings.Rank::bounded);
  }

  public boolean isDiff() {
    return check().inputs().kind() == Inputs.Kind.DIFF;
  }

  /** Null where the report has no hash of that run. */
  public @Nullable FileIdentity file(Side side) {
    Origin.Runs files = check().origin().files();
    return side == Side.BASELINE ? files.baseline() : files.candidate();
  }

  /** Empty where the run was judged exactly, or the report does not carry the text. */
  public String toleranceText() {
    return requireNonNullElse(check().inputs().toleranceText(), "");
  }

  public List<String> caveats() {
    return check().remarks().caveats();
  }

  /** All that the report says in words. */
  public List<String> lines() {
    CheckReport check = check();
    String reproduce = check.origin().commands().reproduce();
    return Stream.of(
            check.origin().output().stream(),
            Stream.of(requireNonNullElse(report.error(), summary())),
            check.findings().nodeFailures().stream().map(Findings.Failure::stackTrace),
            Stream.ofNullable(check.findings().schedule()).map(Findings.Schedule::detail),
            check.findings().violations().stream().map(Findings.TopicViolation::detail),
            check.brokenRequirements().stream().map(RequirementReport::detail),
            check.remarks().changeLines().stream(),
            check.remarks().notCompared().stream().map(part -> "not compared: " + part),
            check.remarks().caveatLines().stream(),
            Stream.of(reproduce.isEmpty() ? "" : "to reproduce: " + reproduce))
        .flatMap(Function.identity())
        .filter(line -> !line.isBlank())
        .toList();
  }
}

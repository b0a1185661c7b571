package dev.reprise.app.session;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.reprise.editor.model.ToleranceViewModel;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.check.Check;
import dev.reprise.engine.check.CheckOptions;
import dev.reprise.engine.check.CheckResult;
import dev.reprise.engine.check.cached.CachedComparison;
import dev.reprise.engine.check.cut.Cut;
import dev.reprise.engine.compare.tolerance.Tolerances;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.recording.trace.TimeSpan;
import dev.reprise.engine.report.Provenance;
import dev.reprise.engine.report.Report;
import dev.reprise.engine.report.format.CsvReport;
import dev.reprise.engine.report.format.ReportFormat;
import dev.reprise.engine.report.saved.SavedReport;
import dev.reprise.mcap.container.Recording;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Gives what is on screen as a file, or as the command that judges it headless. */
public final class ExportViewModel {
  private final RunsViewModel runs;
  private final ReportViewModel reports;
  private final SuiteViewModel suite;
  private final VerdictViewModel verdicts;
  private final StatusViewModel status;
  private final Jobs jobs;

  ExportViewModel(
      RunsViewModel runs,
      ReportViewModel reports,
      SuiteViewModel suite,
      VerdictViewModel verdicts,
      StatusViewModel status,
      Jobs jobs) {
    this.runs = runs;
    this.reports = reports;
    this.suite = suite;
    this.verdicts = verdicts;
    this.status = status;
    this.jobs = jobs;
  }

  /** With absolute paths, so that it works from any folder. The notice shows it too. */
  public Optional<String> command() {
    if (suite.shownProperty().get()) {
      status.hint("Copied: " + suite.command());
      return Optional.of(suite.command());
    }
    if (reports.fileProperty().get() != null) {
      status.hint("Nothing was copied. If the report names its command, Log shows it.");
      return Optional.empty();
    }
    Path baseline = runs.baselinePath().orElse(null);
    if (baseline == null) {
      return Optional.empty();
    }
    Path file = verdicts.tolerances().fileProperty().get();
    CheckOptions options = runs.options(file == null ? null : file.toAbsolutePath());
    DiffRequest diff = runs.diff();
    Check check =
        diff == null
            ? Check.of(baseline.toAbsolutePath(), options)
            : Check.of(diff.absolute(), options);
    String command = check.provenance(List.of()).commands().reproduce();
    status.hint(
        (verdicts.tolerances().isUnsaved()
                ? "Save the tolerances first: the command reads the file, not the" + " editor.\n"
                : "")
            + "Copied: "
            + command);
    return Optional.of(command);
  }

  /** The notice says why not. */
  public boolean canSaveReport() {
    if (suite.shownProperty().get()) {
      if (suite.result().isEmpty()) {
        status.hint("Run the suite to its end, and then save its report.");
      }
      return suite.result().isPresent() && !jobs.runningProperty().get();
    }
    ToleranceViewModel editor = verdicts.tolerances();
    if (jobs.runningProperty().get()
        || verdicts.pendingProperty().get()
        || editor.busyProperty().get()) {
      status.hint("Wait for the verdict, and then save its report.");
      return false;
    }
    if (status.isOutdated()
        || (reports.shownProperty().get() == null && editor.analysisProperty().get() == null)) {
      status.hint("There is no verdict to report. Run or compare first.");
      return false;
    }
    return true;
  }

  /** A report that is on screen is saved unchanged. */
  public void saveReport(Path target, ReportFormat format) {
    if (!canSaveReport()) {
      return;
    }
    Function<RunControl, Report> report = reportOnScreen();
    save(
        "Report",
        target,
        control -> {
          byte[] rendered = format.render(report.apply(control));
          return out -> out.write(rendered);
        });
  }

  /** Whether both runs are on screen, and judged. */
  public boolean hasComparison() {
    return !suite.shownProperty().get()
        && !status.isOutdated()
        && verdicts.comparison() != null
        && verdicts.tolerances().analysisProperty().get() != null;
  }

  /** A row for each differing field of each frame, under the editor's rules. */
  public void saveDifferences(Path target) {
    if (!canSaveReport()) {
      return;
    }
    CachedComparison comparison = requireNonNull(verdicts.comparison());
    Tolerances tolerances =
        requireNonNull(verdicts.tolerances().analysisProperty().get()).tolerances();
    save(
        "Differences",
        target,
        control -> {
          Verdict verdict = comparison.judgeWithRows(tolerances, control);
          return CsvReport.of(verdict, verdict.exitCode())::write;
        });
  }

  /**
   * Copies the baseline between two of its log times into a new file, as {@code bag cut} does.
   *
   * @param plain whether to make a ROS 2 bag with no trace
   */
  public void cut(Path target, long fromNs, long toNs, boolean plain) {
    Recording baseline = requireNonNull(runs.inspection().baseline()).recording();
    CheckOptions options = runs.options(verdicts.savedToleranceFile()).withParams(List.of());
    status.hint("Cutting…");
    write(
        control -> {
          long startNs = TimeSpan.of(baseline).startNs();
          long firstNs = Math.max(fromNs, startNs);
          if (toNs <= firstNs) {
            throw RepriseException.refused("the timeline shows a time before the recording starts");
          }
          Cut.Result cut =
              new Cut(baseline.path(), target, firstNs - startNs, toNs - firstNs, List.of(), plain)
                  .run(options, control);
          return Stream.of(
                  List.of("Cut to " + target + ": " + cut.describe()), cut.warnings(), cut.notes())
              .flatMap(List::stream)
              .collect(joining("\n"));
        });
  }

  private Function<RunControl, Report> reportOnScreen() {
    if (suite.shownProperty().get()) {
      CheckResult result = suite.result().orElseThrow();
      return _ -> result.report().get();
    }
    SavedReport shown = reports.shownProperty().get();
    return shown == null ? reportOfComparison() : _ -> shown.report();
  }

  private Function<RunControl, Report> reportOfComparison() {
    ToleranceViewModel editor = verdicts.tolerances();
    CachedComparison comparison = requireNonNull(verdicts.comparison());
    Tolerances tolerances = requireNonNull(editor.analysisProperty().get()).tolerances();
    List<String> notes =
        editor.isUnsaved()
            ? List.of(
                "judged by rules that were not saved, so the command may give another verdict")
            : List.of();
    Provenance provenance =
        runs.check(runs.options(verdicts.savedToleranceFile())).provenance(List.of());
    return control ->
        Report.of(comparison.judgeForReport(tolerances, control).withNotes(notes), provenance);
  }

  private void save(String what, Path target, Function<RunControl, OutputFiles.Content> content) {
    List<Path> inputs =
        Stream.concat(
                runs.baselinePath().stream(),
                Stream.ofNullable(verdicts.tolerances().fileProperty().get()))
            .toList();
    write(
        control -> {
          OutputFiles.Content made = content.apply(control);
          OutputFiles.clearForReport(target, inputs);
          try {
            OutputFiles.replace(target, made);
          } catch (IOException failure) {
            throw RepriseException.cannot("write " + target, failure);
          }
          return what + " saved to " + target;
        });
  }

  /**
   * The notice says how it went. A failure to save is no verdict, and must not replace the banner.
   */
  private void write(Function<RunControl, String> work) {
    jobs.begin(
        control -> {
          try {
            return work.apply(control);
          } catch (RuntimeException failure) {
            return "Not saved: " + RepriseException.from(failure).getMessage();
          }
        },
        status::hint);
  }
}

package dev.reprise.app.session;

import static java.util.Objects.requireNonNull;

import dev.reprise.editor.model.ToleranceViewModel;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.check.Check;
import dev.reprise.engine.check.CheckOptions;
import dev.reprise.engine.check.cached.CachedComparison;
import dev.reprise.engine.compare.tolerance.Tolerances;
import dev.reprise.engine.report.Provenance;
import dev.reprise.engine.report.Report;
import dev.reprise.engine.report.format.ReportFormat;
import dev.reprise.engine.report.saved.SavedReport;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Gives what is on screen as a report file, or as the command that judges it headless. */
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
    SavedReport shown = reports.shownProperty().get();
    Function<RunControl, Report> report =
        shown == null ? reportOfComparison() : _ -> shown.report();
    List<Path> inputs =
        Stream.concat(
                runs.baselinePath().stream(),
                Stream.ofNullable(verdicts.tolerances().fileProperty().get()))
            .toList();
    jobs.begin(
        control -> write(target, inputs, () -> format.render(report.apply(control))), status::hint);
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

  /** Returns how it went. A failure to save is no verdict, so it must not replace the banner. */
  private static String write(Path target, List<Path> inputs, Supplier<byte[]> content) {
    try {
      byte[] rendered = content.get();
      OutputFiles.clearForReport(target, inputs);
      OutputFiles.replace(target, rendered);
      return "Report saved to " + target;
    } catch (IOException failure) {
      return "Not saved: " + RepriseException.cannot("write " + target, failure).getMessage();
    } catch (RuntimeException failure) {
      return "Not saved: " + RepriseException.from(failure).getMessage();
    }
  }
}

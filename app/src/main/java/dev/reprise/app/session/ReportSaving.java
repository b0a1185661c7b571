package dev.reprise.app.session;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.editor.model.ToleranceViewModel;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.check.cached.CachedComparison;
import dev.reprise.engine.compare.tolerance.Tolerances;
import dev.reprise.engine.report.Provenance;
import dev.reprise.engine.report.Report;
import dev.reprise.engine.report.ReportFormat;
import dev.reprise.engine.report.saved.SavedReport;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Writes what is on screen as a report. */
public final class ReportSaving {
  private final WindowViewModel model;
  private final Jobs jobs;
  private final Judging judging;

  ReportSaving(WindowViewModel model, Jobs jobs, Judging judging) {
    this.model = model;
    this.jobs = jobs;
    this.judging = judging;
  }

  /** Whether there is something to save. The notice says why not. */
  public boolean isPossible() {
    if (model.busyProperty().getValue() || model.tolerances().busyProperty().get()) {
      model.messages().hint("Wait for the verdict, and then save its report.");
      return false;
    }
    if (model.reports().shownProperty().get() == null
        && model.tolerances().analysisProperty().get() == null) {
      model.messages().hint("There is no verdict to report. Run or compare first.");
      return false;
    }
    return true;
  }

  /** A report that is on screen is saved as it stands. */
  public void save(Path target, ReportFormat format) {
    if (!isPossible()) {
      return;
    }
    SavedReport shown = model.reports().shownProperty().get();
    Function<RunControl, Report> report =
        shown == null ? ofComparison() : _ -> new Report((ObjectNode) shown.json());
    List<Path> inputs =
        Stream.concat(
                model.recording().stream(),
                Stream.ofNullable(model.tolerances().fileProperty().get()))
            .toList();
    jobs.begin(
        control -> write(target, inputs, () -> format.render(report.apply(control))),
        model.messages()::hint,
        _ -> {});
  }

  private Function<RunControl, Report> ofComparison() {
    ToleranceViewModel editor = model.tolerances();
    CachedComparison study = requireNonNull(judging.study());
    Tolerances tolerances = requireNonNull(editor.analysisProperty().get()).tolerances();
    List<String> notes =
        editor.isUnsaved()
            ? List.of(
                "judged by rules that were not saved, so the command may give another verdict")
            : List.of();
    Provenance provenance = model.check(model.againstProperty().get()).provenance(List.of());
    return control ->
        Report.of(study.judgeForReport(tolerances, control).withNotes(notes), provenance);
  }

  /** Says how it went. A failure here is no verdict, so it must not take the banner. */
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

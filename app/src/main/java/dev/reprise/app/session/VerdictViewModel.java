package dev.reprise.app.session;

import static java.util.Objects.requireNonNull;

import dev.reprise.editor.model.Judgement;
import dev.reprise.editor.model.ToleranceViewModel;
import dev.reprise.engine.check.cached.CachedComparison;
import dev.reprise.engine.compare.measure.ArrayKeys;
import dev.reprise.engine.compare.verdict.DiffSubject;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.engine.report.format.TextReport;
import dev.reprise.views.model.Candidate;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.TopicLane;
import dev.reprise.views.verdict.Status;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import org.jspecify.annotations.Nullable;

/**
 * Joins the tolerance editor to the views. Every verdict on screen is the editor's judgement of the
 * current comparison, so there is no second one that could go stale.
 */
final class VerdictViewModel {
  private final Inspection inspection;
  private final ToleranceViewModel tolerances;
  private final Consumer<Status> showStatus;
  private final Consumer<String> log;
  private final ReadOnlyBooleanWrapper pending = new ReadOnlyBooleanWrapper();
  private @Nullable CachedComparison comparison;
  private boolean selectDivergence;
  private boolean logged;
  private Status status = StatusViewModel.EMPTY;

  VerdictViewModel(
      Inspection inspection,
      ToleranceViewModel tolerances,
      Consumer<Status> showStatus,
      Consumer<String> log) {
    this.inspection = inspection;
    this.tolerances = tolerances;
    this.showStatus = showStatus;
    this.log = log;
    tolerances
        .judgementProperty()
        .addListener(
            (_, _, judgement) -> {
              if (judgement != null) {
                follow(judgement);
              }
            });
    tolerances
        .dirtyProperty()
        .addListener(
            (_, _, dirty) -> {
              Judgement current = tolerances.judgementProperty().get();
              if (current != null && (dirty || !tolerances.busyProperty().get())) {
                showStatus(current);
              }
            });
    inspection
        .selection()
        .locationProperty()
        .addListener(
            (_, _, location) -> {
              EventRef event = inspection.selection().event();
              if (event != null
                  && event.lane() instanceof TopicLane
                  && !location.path().isEmpty()) {
                tolerances.select(event.lane().name(), ArrayKeys.fieldOf(location.path()));
              }
            });
  }

  ToleranceViewModel tolerances() {
    return tolerances;
  }

  @Nullable CachedComparison comparison() {
    return comparison;
  }

  /** True from a new comparison until its first judgement. */
  ReadOnlyBooleanProperty pendingProperty() {
    return pending.getReadOnlyProperty();
  }

  /** Of the latest judgement. */
  Status status() {
    return status;
  }

  /** The latest judgement's status, if there is a verdict. */
  Status statusOr(Status otherwise) {
    return inspection.verdict() == null ? otherwise : status;
  }

  /** The editor's file, if it exists yet. */
  @Nullable Path savedToleranceFile() {
    Path file = tolerances.fileProperty().get();
    return file != null && Files.exists(file) ? file : null;
  }

  void show(MeasuredRun measured, boolean thenSelectDivergence) {
    selectDivergence = thenSelectDivergence;
    logged = false;
    IndexedRecording run = measured.candidate();
    if (run != null && measured.comparison().subject() instanceof DiffSubject diff) {
      inspection.showCandidate(new Candidate(run, diff.shiftNs(), diff.baselineNames()));
    } else {
      inspection.showCandidate(run == null ? null : Candidate.of(run));
    }
    pending.set(true);
    comparison = measured.comparison();
    tolerances.setComparison(comparison);
  }

  /** For the runs behind a report, whose own lines are already in the log. */
  void showUnlogged(MeasuredRun measured) {
    show(measured, true);
    logged = true;
  }

  void clear() {
    comparison = null;
    tolerances.setComparison(null);
    pending.set(false);
    inspection.showCandidate(null);
  }

  /**
   * While the text is invalid the marks of the last valid one stay, so that typing does not
   * flicker.
   */
  private void follow(Judgement judgement) {
    Verdict verdict = judgement.verdict();
    if (verdict != null) {
      inspection.showVerdict(verdict);
      if (selectDivergence) {
        inspection.selectFirstDivergence();
      }
      if (!logged) {
        TextReport.lines(verdict).forEach(log);
      }
      selectDivergence = false;
      logged = true;
    }
    showStatus(judgement);
    pending.set(false);
  }

  /** CI reads the saved file, so a verdict under unsaved rules must not look like its verdict. */
  private void showStatus(Judgement judgement) {
    Verdict verdict = judgement.verdict();
    Status plain =
        verdict != null
            ? Status.of(verdict, inspection)
            : Status.of(requireNonNull(judgement.failure()));
    String remark =
        verdict == null && inspection.verdict() != null
            ? "The marks below are those of the last valid rules; "
            : "";
    boolean unsaved = verdict != null && tolerances.isUnsaved();
    status =
        new Status(
            plain.tone(),
            plain.badge() + (unsaved ? " · unsaved rules" : ""),
            remark + plain.sentence(),
            plain.exit());
    showStatus.accept(status);
  }
}

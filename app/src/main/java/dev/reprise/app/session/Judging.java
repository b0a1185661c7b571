package dev.reprise.app.session;

import static java.util.Objects.requireNonNull;

import dev.reprise.editor.model.Judgement;
import dev.reprise.editor.model.ToleranceViewModel;
import dev.reprise.engine.check.cached.CachedComparison;
import dev.reprise.engine.compare.measure.ArrayKeys;
import dev.reprise.engine.compare.verdict.DiffSubject;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.engine.report.TextReport;
import dev.reprise.views.model.Candidate;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.TopicLane;
import dev.reprise.views.verdict.Status;
import java.util.function.Consumer;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import org.jspecify.annotations.Nullable;

/**
 * Joins the tolerance editor to the views. Every verdict on screen is the editor's judgement of the
 * current comparison, so there is no second one that could go stale.
 */
final class Judging {
  private final Inspection inspection;
  private final ToleranceViewModel tolerances;
  private final Consumer<Status> showStatus;
  private final Consumer<String> log;
  private final ReadOnlyBooleanWrapper pending = new ReadOnlyBooleanWrapper();
  private @Nullable CachedComparison study;
  private boolean landOnDivergence;
  private boolean logged;
  private Status status = Wording.EMPTY;

  Judging(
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

  @Nullable CachedComparison study() {
    return study;
  }

  /** True from a new comparison until its first judgement. */
  ReadOnlyBooleanProperty pendingProperty() {
    return pending.getReadOnlyProperty();
  }

  /** Of the latest judgement. */
  Status status() {
    return status;
  }

  void show(Workbench.Compared compared, boolean thenLand) {
    landOnDivergence = thenLand;
    logged = false;
    IndexedRecording run = compared.candidate();
    if (run != null && compared.study().subject() instanceof DiffSubject diff) {
      inspection.showCandidate(new Candidate(run, diff.shiftNs(), diff.baselineNames()));
    } else {
      inspection.showCandidate(run == null ? null : Candidate.of(run));
    }
    pending.set(true);
    study = compared.study();
    tolerances.setStudy(study);
  }

  /** For the runs behind a report, whose own words are in the log. */
  void showUnlogged(Workbench.Compared compared) {
    show(compared, true);
    logged = true;
  }

  void clear() {
    study = null;
    tolerances.setStudy(null);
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
      if (landOnDivergence) {
        inspection.selectFirstDivergence();
      }
      if (!logged) {
        TextReport.lines(verdict).forEach(log);
      }
      landOnDivergence = false;
      logged = true;
    }
    showStatus(judgement);
    pending.set(false);
  }

  /** CI reads the saved file, so a verdict under unsaved rules must not look like its verdict. */
  private void showStatus(Judgement judgement) {
    Verdict verdict = judgement.verdict();
    Status plain =
        verdict != null ? Status.of(verdict) : Status.of(requireNonNull(judgement.failure()));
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

package dev.reprise.app.session;

import dev.reprise.editor.model.Judgement;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.report.saved.Agreement;
import dev.reprise.engine.report.saved.ReportFile;
import dev.reprise.engine.report.saved.SavedReport;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.views.frame.FrameViewModel;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.ReportFindings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import org.jspecify.annotations.Nullable;

/**
 * The report on screen, with as much of its runs as can be found. While there is one, the banner is
 * its verdict, whatever the editor's rules make of the frames.
 */
public final class ReportViewModel {
  private final RunsViewModel runs;
  private final FrameViewModel frames;
  private final VerdictViewModel verdicts;
  private final ToleranceChoice toleranceChoice;
  private final StatusViewModel status;
  private final Jobs jobs;
  private final RecordingStore store;
  private final ReadOnlyObjectWrapper<@Nullable ReportFile> file = new ReadOnlyObjectWrapper<>();
  private final ReadOnlyObjectWrapper<@Nullable SavedReport> shown = new ReadOnlyObjectWrapper<>();
  private final ReadOnlyStringWrapper extent = new ReadOnlyStringWrapper("");
  private final ReadOnlyStringWrapper missingRun = new ReadOnlyStringWrapper("");

  /** Where the user said that the runs are. */
  private final List<Path> given = new ArrayList<>();

  private LocatedRuns located = LocatedRuns.NOTHING;

  ReportViewModel(
      RunsViewModel runs,
      FrameViewModel frames,
      VerdictViewModel verdicts,
      ToleranceChoice toleranceChoice,
      StatusViewModel status,
      Jobs jobs,
      RecordingStore store) {
    this.runs = runs;
    this.frames = frames;
    this.verdicts = verdicts;
    this.toleranceChoice = toleranceChoice;
    this.status = status;
    this.jobs = jobs;
    this.store = store;
    verdicts.tolerances().judgementProperty().addListener((_, _, judgement) -> follow(judgement));
  }

  /** Null where the report on screen was not opened from a file, or there is none. */
  public ReadOnlyObjectProperty<@Nullable ReportFile> fileProperty() {
    return file.getReadOnlyProperty();
  }

  public ReadOnlyObjectProperty<@Nullable SavedReport> shownProperty() {
    return shown.getReadOnlyProperty();
  }

  /** How much of the runs is shown, and why no more. */
  public ReadOnlyStringProperty extentProperty() {
    return extent.getReadOnlyProperty();
  }

  /** What the user could locate to see more, such as "the baseline"; or empty. */
  public ReadOnlyStringProperty missingRunProperty() {
    return missingRun.getReadOnlyProperty();
  }

  /** A report's rules replace the editor's, so the user is first asked about unsaved ones. */
  public void setAskToSave(Consumer<Runnable> thenProceed) {
    toleranceChoice.setAskToSave(thenProceed);
  }

  /** One of a suite's recordings. */
  public void choose(SavedReport report) {
    ReportFile open = file.get();
    if (open != null) {
      toleranceChoice.whenSaved(() -> load(open, report));
    }
  }

  /** Either run, or a folder that holds them. */
  public void locate(Path run) {
    given.add(run);
    reload();
  }

  /**
   * @param madeFrom the runs that the user says it was made from
   */
  void open(Path path, List<Path> madeFrom) {
    toleranceChoice.whenSaved(
        () -> {
          close(false);
          runs.closeBoth();
          status.show("OPENING", "Reading " + path);
          jobs.begin(
              _ -> ReportFile.read(path),
              read -> {
                given.addAll(madeFrom);
                file.set(read);
                load(read, read.choices().getFirst());
              });
        });
  }

  void reload() {
    Optional.ofNullable(shown.get()).ifPresent(this::choose);
  }

  /** Leaves the editor's rules as they are. */
  void show(SavedReport report, LocatedRuns found) {
    setShown(report);
    showRuns(report, found);
  }

  /**
   * @param keepRules whether the report's rules stay where the user has no file, to run again by
   */
  void close(boolean keepRules) {
    toleranceChoice.leaveReportRules(keepRules);
    given.clear();
    located = LocatedRuns.NOTHING;
    file.set(null);
    missingRun.set("");
    setShown(null);
  }

  private void load(ReportFile open, SavedReport report) {
    runs.closeBoth();
    toleranceChoice.useReportRules(report.toleranceText());
    report.lines().forEach(status.log()::append);
    show(report, LocatedRuns.NOTHING);
    Workspace workspace = runs.workspace();
    List<Path> places = List.copyOf(given);
    jobs.begin(
        control -> new RunFinder(report, store, workspace, control).find(open.path(), places),
        found -> {
          if (found.baseline() == null) {
            describe(report, found);
          } else {
            runs.setDiff(found.diff());
            runs.inspection().showBaseline(found.baseline());
            showRuns(report, found);
          }
        },
        unwanted -> {
          runs.release(unwanted.baseline());
          runs.release(unwanted.candidate());
        });
  }

  private void setShown(@Nullable SavedReport report) {
    status.showReport(report);
    frames.showReport(report);
    shown.set(report);
  }

  private void describe(SavedReport report, LocatedRuns found) {
    located = found;
    extent.set(found.describe(file.get() != null));
    if (file.get() == null || (report.file(Side.BASELINE) == null && !report.namesAFailure())) {
      missingRun.set("");
    } else if (found.baseline() == null) {
      missingRun.set("the baseline");
    } else {
      missingRun.set(
          found.measured() == null && report.file(Side.CANDIDATE) != null ? "the candidate" : "");
    }
  }

  private void showRuns(SavedReport report, LocatedRuns found) {
    describe(report, found);
    Inspection inspection = runs.inspection();
    if (found.measured() != null) {
      verdicts.showUnlogged(found.measured());
      return;
    }
    inspection.showReported(new ReportFindings(report.check(), inspection).all());
    inspection.findings().stream().findFirst().ifPresent(frames::showFinding);
  }

  private void follow(@Nullable Judgement judgement) {
    SavedReport report = shown.get();
    if (report == null || judgement == null) {
      return;
    }
    Verdict verdict = judgement.verdict();
    Inspection inspection = runs.inspection();
    if (verdict != null
        && verdict.stepsReplayed() == 0
        && verdict.subject().nodeFailures().isEmpty()) {
      inspection.showReported(
          Stream.concat(
                  new ReportFindings(report.check(), inspection).ofNodes().stream(),
                  inspection.findings().stream())
              .toList());
    }
    extent.set(
        verdict != null && Agreement.objectionTo(verdict, report).isEmpty()
            ? located.describe(file.get() != null)
            : "The banner is the report's verdict. The marks follow the editor's rules, under which"
                + " these frames give "
                + verdicts.status().badge()
                + ".");
  }
}

package dev.reprise.app.session;

import dev.reprise.editor.model.Judgement;
import dev.reprise.editor.model.ToleranceViewModel;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.report.saved.Agreement;
import dev.reprise.engine.report.saved.ReportFile;
import dev.reprise.engine.report.saved.SavedReport;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.verdict.ReportFindings;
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
 * The report on screen, with as much of its runs as is available. While there is one, the banner is
 * its verdict, whatever the editor's rules make of the frames.
 */
public final class ReportViewModel {
  private final WindowViewModel model;
  private final Workbench workbench;
  private final Jobs jobs;
  private final Judging judging;
  private final ReadOnlyObjectWrapper<@Nullable ReportFile> file = new ReadOnlyObjectWrapper<>();
  private final ReadOnlyObjectWrapper<@Nullable SavedReport> shown = new ReadOnlyObjectWrapper<>();
  private final ReadOnlyStringWrapper extent = new ReadOnlyStringWrapper("");
  private final ReadOnlyStringWrapper lacking = new ReadOnlyStringWrapper("");
  private final List<Path> given = new ArrayList<>();
  private Consumer<Runnable> settleEdits = Runnable::run;
  private LocatedRuns atHand = LocatedRuns.NOTHING;

  /** The user's own tolerance file, while the editor holds a report's rules in its place. */
  private @Nullable Path ownTolerances;

  private boolean rulesAdopted;

  ReportViewModel(WindowViewModel model, Workbench workbench, Jobs jobs, Judging judging) {
    this.model = model;
    this.workbench = workbench;
    this.jobs = jobs;
    this.judging = judging;
    judging.tolerances().judgementProperty().addListener((_, _, judgement) -> follow(judgement));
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

  /** What the user could point at to see more, such as "the recording"; or empty. */
  public ReadOnlyStringProperty lackingProperty() {
    return lacking.getReadOnlyProperty();
  }

  /** A report's rules replace the editor's, so unsaved ones are first put to the user. */
  public void setSettleEdits(Consumer<Runnable> thenProceed) {
    settleEdits = thenProceed;
  }

  /**
   * @param runs what the user says that it was made from
   */
  void open(Path path, List<Path> runs) {
    unlessEditsAreLost(
        () -> {
          model.startAfresh();
          model.messages().show("OPENING", "Reading " + path);
          jobs.begin(
              _ -> ReportFile.read(path),
              read -> {
                given.addAll(runs);
                file.set(read);
                load(read, read.choices().getFirst());
              },
              _ -> {});
        });
  }

  /** One of a suite's recordings. */
  public void choose(SavedReport report) {
    ReportFile open = file.get();
    if (open != null) {
      unlessEditsAreLost(() -> load(open, report));
    }
  }

  /** Either run, or a folder that holds them. */
  public void locate(Path run) {
    given.add(run);
    reload();
  }

  void reload() {
    Optional.ofNullable(shown.get()).ifPresent(this::choose);
  }

  /** The result of a run of the open recording, judged by the user's own tolerance file. */
  void showResult(SavedReport report, LocatedRuns runs) {
    announce(report);
    show(report, runs);
  }

  /**
   * Gives the banner back, and the editor its file.
   *
   * @param keepRules whether the report's rules stay where the user has no file, to run again by
   */
  void leave(boolean keepRules) {
    ToleranceViewModel tolerances = judging.tolerances();
    if (rulesAdopted && tolerances.fileProperty().get() == null) {
      if (!tolerances.dirtyProperty().get() && ownTolerances != null) {
        tolerances.open(ownTolerances);
      } else if (!tolerances.dirtyProperty().get() && !keepRules) {
        tolerances.openText("");
      }
    }
    rulesAdopted &= keepRules && tolerances.fileProperty().get() == null;
    ownTolerances = rulesAdopted ? ownTolerances : null;
    given.clear();
    atHand = LocatedRuns.NOTHING;
    file.set(null);
    shown.set(null);
    lacking.set("");
    model.frames().showReport(null);
    model.messages().holdTo(null);
  }

  private void unlessEditsAreLost(Runnable proceed) {
    if (judging.tolerances().dirtyProperty().get()) {
      settleEdits.accept(proceed);
    } else {
      proceed.run();
    }
  }

  private void load(ReportFile open, SavedReport report) {
    model.dropBaseline();
    ToleranceViewModel tolerances = judging.tolerances();
    ownTolerances = Optional.ofNullable(tolerances.fileProperty().get()).orElse(ownTolerances);
    rulesAdopted = true;
    tolerances.openText(report.toleranceText());
    announce(report);
    report.lines().forEach(model.messages().log()::append);
    show(report, LocatedRuns.NOTHING);
    Workspace workspace = model.workspaceProperty().get();
    List<Path> pointedAt = List.copyOf(given);
    jobs.begin(
        control ->
            new RunFinder(report, workbench, workspace, control).find(open.path(), pointedAt),
        found -> {
          if (found.baseline() == null) {
            describe(report, found);
          } else {
            model.showBaseline(found.baseline(), found.pair());
            show(report, found);
          }
        },
        unwanted -> {
          model.release(unwanted.baseline());
          model.release(unwanted.candidate());
        });
  }

  private void announce(SavedReport report) {
    model.messages().holdTo(report);
    model.frames().showReport(report);
    shown.set(report);
  }

  private void describe(SavedReport report, LocatedRuns runs) {
    atHand = runs;
    extent.set(Wording.extent(runs, file.get() != null));
    boolean replayKept = runs.compared() == null && report.file(Side.CANDIDATE) != null;
    if (file.get() == null || (report.file(Side.BASELINE) == null && !report.namesAFailure())) {
      lacking.set("");
    } else {
      lacking.set(runs.baseline() == null ? "the recording" : replayKept ? "the other run" : "");
    }
  }

  private void show(SavedReport report, LocatedRuns runs) {
    describe(report, runs);
    Inspection inspection = model.inspection();
    if (runs.compared() != null) {
      judging.showUnlogged(runs.compared());
      return;
    }
    inspection.showReported(ReportFindings.all(report, inspection.lanes()));
    inspection.findings().stream().findFirst().ifPresent(model.frames()::showFinding);
  }

  private void follow(@Nullable Judgement judgement) {
    SavedReport report = shown.get();
    if (report == null || judgement == null) {
      return;
    }
    Verdict verdict = judgement.verdict();
    Inspection inspection = model.inspection();
    if (verdict != null
        && verdict.stepsReplayed() == 0
        && verdict.subject().nodeFailures().isEmpty()) {
      inspection.showReported(
          Stream.concat(
                  ReportFindings.ofNodes(report, inspection.lanes()).stream(),
                  inspection.findings().stream())
              .toList());
    }
    extent.set(
        verdict != null && Agreement.objectionTo(verdict, report).isEmpty()
            ? Wording.extent(atHand, file.get() != null)
            : "The banner is the report's verdict. The marks follow the editor's rules, under which"
                + " these frames give "
                + judging.status().badge()
                + ".");
  }
}

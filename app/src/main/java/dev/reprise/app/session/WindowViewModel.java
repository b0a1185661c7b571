package dev.reprise.app.session;

import static java.util.Objects.requireNonNull;

import dev.reprise.app.demo.Demo;
import dev.reprise.editor.model.ToleranceViewModel;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.check.CerulionCheck;
import dev.reprise.engine.check.Check;
import dev.reprise.engine.check.CheckOptions;
import dev.reprise.engine.check.DiffCheck;
import dev.reprise.engine.check.GraphCheck;
import dev.reprise.engine.check.ProcessCheck;
import dev.reprise.engine.compare.tolerance.NearbyTolerances;
import dev.reprise.engine.recording.delivery.WindowedRecording;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.engine.report.DeliveryVerdict;
import dev.reprise.engine.report.saved.ReportFile;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.views.frame.FrameViewModel;
import dev.reprise.views.model.Candidate;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.verdict.Status;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ReadOnlyDoubleProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** Opening and running, and the state that follows from them. Only the UI thread calls it. */
public final class WindowViewModel {
  private final Workbench workbench;
  private final Executor ui;
  private final Inspection inspection = new Inspection();
  private final FrameViewModel frames;
  private final Messages messages;
  private final Jobs jobs;
  private final Judging judging;
  private final OwnTolerances ownTolerances;
  private final ReportViewModel reports;
  private final ObservableValue<Boolean> busy;
  private final ReadOnlyObjectWrapper<@Nullable Workspace> workspace =
      new ReadOnlyObjectWrapper<>();
  private final ReadOnlyObjectWrapper<@Nullable DiffRequest> against =
      new ReadOnlyObjectWrapper<>();
  private final BooleanProperty watching = new SimpleBooleanProperty();
  private @Nullable SourceWatcher watcher;

  public WindowViewModel(Workbench workbench, Executor ui) {
    this.workbench = workbench;
    this.ui = ui;
    frames = new FrameViewModel(inspection, workbench::read, ui);
    messages = new Messages(inspection, this::toleranceNote, ui);
    jobs = new Jobs(workbench, ui, messages.log()::append, messages::report);
    judging =
        new Judging(
            inspection,
            new ToleranceViewModel(workbench::judge, ui),
            messages::show,
            messages.log()::append);
    ownTolerances = new OwnTolerances(judging.tolerances());
    reports = new ReportViewModel(this, workbench, jobs, judging);
    busy =
        Bindings.createBooleanBinding(
            () -> jobs.runningProperty().getValue() || judging.pendingProperty().get(),
            jobs.runningProperty(),
            judging.pendingProperty());
    watching.addListener((_, _, _) -> watch());
  }

  public Inspection inspection() {
    return inspection;
  }

  public FrameViewModel frames() {
    return frames;
  }

  public Messages messages() {
    return messages;
  }

  public ToleranceViewModel tolerances() {
    return judging.tolerances();
  }

  public ReportViewModel reports() {
    return reports;
  }

  public ReportSaving reportSaving() {
    return new ReportSaving(this, jobs, judging);
  }

  public SideActions sideActions() {
    return new SideActions(this, jobs, judging);
  }

  public Optional<Path> recording() {
    return Optional.ofNullable(inspection.baseline()).map(baseline -> baseline.recording().path());
  }

  public ReadOnlyObjectProperty<@Nullable Workspace> workspaceProperty() {
    return workspace.getReadOnlyProperty();
  }

  /** Set while the recording is compared with a second one, in place of a resim. */
  public ReadOnlyObjectProperty<@Nullable DiffRequest> againstProperty() {
    return against.getReadOnlyProperty();
  }

  /** From 0 to 1, or negative while that is not known. */
  public ReadOnlyDoubleProperty progressProperty() {
    return jobs.progressProperty();
  }

  public ObservableValue<Boolean> busyProperty() {
    return busy;
  }

  /** While it is on, saving a source runs again, and keeps the zoom and the selection. */
  public BooleanProperty watchingProperty() {
    return watching;
  }

  public void start(WindowRequest request) {
    Path recording = request.recording();
    if (request.exact()) {
      ownTolerances.leaveUnused();
    }
    if (request.tolerance() != null) {
      tolerances().open(request.tolerance());
    }
    inWorkspace(
        request.workspace(),
        () -> {
          if (recording != null) {
            open(recording, request.against(), request.runAtOnce());
          }
        });
  }

  private void inWorkspace(@Nullable Path folder, Runnable then) {
    jobs.begin(
        _ ->
            folder == null
                ? Workspace.nearest(Path.of(""))
                : Optional.of(Workspace.resolve(folder)),
        found -> {
          watching.set(false);
          workspace.set(found.orElse(null));
          then.run();
        },
        _ -> {});
  }

  /** A recording or a report. Runs no code. */
  public void open(Path path) {
    open(path, null, false);
  }

  public void open(DiffRequest pair) {
    open(pair.baseline(), pair, true);
  }

  /** Opens the recording afresh, since a workspace brings message types. */
  public void chooseWorkspace(Path folder) {
    if (reports.fileProperty().get() != null) {
      inWorkspace(folder, reports::reload);
    } else {
      start(new WindowRequest(recording().orElse(null), folder, false, against.get(), null, false));
    }
  }

  public void demo() {
    messages.show("RECORDING", "Recording the obstacle example, then changing its controller");
    jobs.begin(
        Demo::recordedAndChanged,
        demo -> start(new WindowRequest(demo.recording(), demo.workspace(), true)),
        _ -> {});
  }

  /** Compares the open recording with another, or with the same one in another way. */
  public void compare(DiffRequest request) {
    if (isOfProcess()) {
      open(request);
      return;
    }
    watching.set(false);
    against.set(request);
    run();
  }

  public void run() {
    run(true);
  }

  public void cancel() {
    if (jobs.abandon()) {
      inspection.showProvisional(Map.of());
      messages.show(
          inspection.verdict() == null
              ? Status.neutral("CANCELLED", "Nothing was judged.")
              : judging.status());
    }
  }

  /** Lets go of everything. {@link Workbench#close} then waits until it is gone. */
  public void close() {
    jobs.abandon();
    dropBaseline();
    tolerances().close();
  }

  /**
   * Whether a delivery log is open, whose process comes from the sourced ROS 2 and needs no
   * workspace.
   */
  boolean isOfProcess() {
    IndexedRecording baseline = inspection.baseline();
    return baseline != null && baseline.recording() instanceof WindowedRecording;
  }

  /** The chosen workspace, and the tolerance file if it was saved. */
  CheckOptions options() {
    Workspace chosen = workspace.get();
    Path rules = tolerances().fileProperty().get();
    return CheckOptions.of(
        chosen == null ? null : chosen.root(), rules != null && Files.exists(rules) ? rules : null);
  }

  /** Of the open recording: against a second one, or else against today's code. */
  Check check(@Nullable DiffRequest second) {
    return second != null
        ? Check.of(second, options())
        : Check.of(requireNonNull(inspection.baseline()).recording(), options());
  }

  /** Empty, with the reason in the banner, where none is chosen. */
  Optional<Workspace> requireWorkspace() {
    if (workspace.get() == null) {
      messages.show(
          "NO WORKSPACE", "Choose the workspace whose nodes to run: the folder that has graphs/.");
    }
    return Optional.ofNullable(workspace.get());
  }

  private void open(Path path, @Nullable DiffRequest second, boolean thenRun) {
    if (ReportFile.looksLikeJson(path)) {
      reports.open(path, second == null ? List.of() : List.of(second.candidate()));
      return;
    }
    if (second != null && ReportFile.looksLikeJson(second.candidate())) {
      reports.open(second.candidate(), List.of(path));
      return;
    }
    if (second == null && !thenRun && DeliveryVerdict.isCurrentFor(path)) {
      reports.open(DeliveryVerdict.beside(path), List.of(path));
      return;
    }
    Workspace types = workspace.get();
    startAfresh();
    against.set(second);
    boolean _ = followOwnTolerances(path);
    messages.show("OPENING", "Reading " + path);
    jobs.begin(
        control ->
            second == null
                ? workbench.open(path, types, control)
                : workbench.openPlain(path, types, control),
        opened -> {
          inspection.showBaseline(opened);
          messages.show(Wording.opened(opened.index()));
          if (thenRun || second != null) {
            run();
          }
        },
        this::release);
  }

  private void run(boolean landOnDivergence) {
    IndexedRecording baseline = inspection.baseline();
    DiffRequest second = against.get();
    Workspace chosen = workspace.get();
    if (baseline == null || (second == null && !isOfProcess() && requireWorkspace().isEmpty())) {
      return;
    }
    reports.leave(true);
    dropCandidate();
    if (!followOwnTolerances(baseline.recording().path())) {
      return;
    }
    tolerances().refresh();
    Check check = check(second);
    switch (check) {
      case DiffCheck _ ->
          messages.show("COMPARING", "Reading " + requireNonNull(second).candidate());
      case ProcessCheck _ -> messages.show("RUNNING", "Replaying the process");
      case GraphCheck _ ->
          messages.show("RUNNING", "Re-executing the nodes of " + requireNonNull(chosen).root());
      case CerulionCheck cerulion -> {
        runCerulion(cerulion, requireNonNull(chosen));
        return;
      }
    }
    jobs.begin(
        control -> {
          LiveDifferences live =
              new LiveDifferences(jobs.whileAwaited(control), inspection::showProvisional);
          return second != null
              ? workbench.compare(second, chosen, control, live)
              : workbench.replay(check, baseline.recording(), chosen, control, live);
        },
        compared -> judging.show(compared, landOnDivergence),
        compared -> release(compared.candidate()));
  }

  /** False, with the reason in the banner, where it is not clear which file that is. */
  private boolean followOwnTolerances(Path recording) {
    try {
      ownTolerances.follow(against.get() == null ? recording : null);
      return true;
    } catch (RepriseException ambiguous) {
      messages.report(ambiguous);
      return false;
    }
  }

  private Optional<String> toleranceNote() {
    Path file = tolerances().fileProperty().get();
    return recording()
        .filter(_ -> against.get() == null && (file != null || !tolerances().isUnsaved()))
        .flatMap(path -> NearbyTolerances.note(path, file));
  }

  private void runCerulion(CerulionCheck check, Workspace chosen) {
    IndexedRecording baseline = requireNonNull(inspection.baseline());
    Path toleranceFile = options().tolerance();
    messages.show("RUNNING", "Calling cerulion in " + chosen.root());
    jobs.begin(
        control -> CerulionResult.of(check, baseline, chosen, toleranceFile, workbench, control),
        result -> reports.showResult(result.report(), result.runs()),
        result -> release(result.runs().candidate()));
  }

  private void watch() {
    if (watcher != null) {
      watcher.close();
    }
    Workspace chosen = workspace.get();
    watcher =
        watching.get() && chosen != null
            ? new SourceWatcher(
                chosen,
                () -> ui.execute(() -> runIfWatching(inspection.verdict() == null)),
                () -> ui.execute(() -> runIfWatching(false)))
            : null;
  }

  private void runIfWatching(boolean landOnDivergence) {
    if (watching.get()) {
      run(landOnDivergence);
    }
  }

  private void dropCandidate() {
    Candidate candidate = inspection.candidate();
    judging.clear();
    messages.log().clear();
    release(candidate == null ? null : candidate.run());
  }

  void startAfresh() {
    reports.leave(false);
    dropBaseline();
  }

  /** In place of none. */
  void showBaseline(@Nullable IndexedRecording recording, @Nullable DiffRequest second) {
    against.set(second);
    inspection.showBaseline(recording);
  }

  void dropBaseline() {
    watching.set(false);
    against.set(null);
    dropCandidate();
    IndexedRecording baseline = inspection.baseline();
    inspection.showBaseline(null);
    release(baseline);
  }

  void release(@Nullable IndexedRecording recording) {
    workbench.release(
        recording, failure -> messages.log().append(RepriseException.from(failure).getMessage()));
  }
}

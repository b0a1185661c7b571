package dev.reprise.app.session;

import static java.util.Objects.requireNonNull;

import dev.reprise.app.demo.Demo;
import dev.reprise.editor.model.ToleranceViewModel;
import dev.reprise.engine.diff.DiffRequest;
import dev.reprise.engine.index.IndexedRecording;
import dev.reprise.engine.outcome.ExitCode;
import dev.reprise.engine.outcome.RepriseException;
import dev.reprise.engine.report.Explanation;
import dev.reprise.engine.resim.Determinism;
import dev.reprise.engine.resim.Resim;
import dev.reprise.engine.resim.ResimRequest;
import dev.reprise.engine.run.RunControl;
import dev.reprise.engine.tolerance.Tolerances;
import dev.reprise.engine.verdict.Verdict;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.views.frame.FrameViewModel;
import dev.reprise.views.log.LogViewModel;
import dev.reprise.views.model.Candidate;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.verdict.Status;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.BiFunction;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ReadOnlyDoubleProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The window's actions, and what they lead to. Only the UI thread calls it. */
public final class WindowViewModel {
  private final Workbench workbench;
  private final Executor ui;
  private final Inspection inspection = new Inspection();
  private final FrameViewModel frames;
  private final LogViewModel log;
  private final Jobs jobs;
  private final Judging judging;
  private final ObservableValue<Boolean> busy;
  private final ReadOnlyObjectWrapper<@Nullable Workspace> workspace =
      new ReadOnlyObjectWrapper<>();
  private final ReadOnlyObjectWrapper<@Nullable DiffRequest> against =
      new ReadOnlyObjectWrapper<>();
  private final ReadOnlyObjectWrapper<Status> status = new ReadOnlyObjectWrapper<>(Wording.EMPTY);
  private final ReadOnlyStringWrapper notice = new ReadOnlyStringWrapper("");
  private final BooleanProperty watching = new SimpleBooleanProperty();
  private @Nullable SourceWatcher watcher;

  public WindowViewModel(Workbench workbench, Executor ui) {
    this.workbench = workbench;
    this.ui = ui;
    frames = new FrameViewModel(inspection, workbench::read, ui);
    log = new LogViewModel(ui);
    jobs = new Jobs(workbench, ui, log::append, this::report);
    judging =
        new Judging(
            inspection, new ToleranceViewModel(workbench::judge, ui), status::set, log::append);
    busy =
        Bindings.createBooleanBinding(
            () -> jobs.runningProperty().getValue() || judging.pendingProperty().get(),
            jobs.runningProperty(),
            judging.pendingProperty());
    inspection.baselineProperty().addListener((_, _, _) -> showCaveats());
    inspection.verdictProperty().addListener((_, _, _) -> showCaveats());
    watching.addListener((_, _, _) -> watch());
  }

  public Inspection inspection() {
    return inspection;
  }

  public FrameViewModel frames() {
    return frames;
  }

  /**
   * The thread that reads the selected frames, for views whose work must keep in order with that.
   */
  public Executor reader() {
    return workbench::read;
  }

  public LogViewModel log() {
    return log;
  }

  public ToleranceViewModel tolerances() {
    return judging.tolerances();
  }

  /** Those behind the verdict on screen. */
  public ObservableValue<Tolerances> tolerancesInForce() {
    return tolerances()
        .analysisProperty()
        .map(analysis -> requireNonNull(analysis).tolerances())
        .orElse(Tolerances.NONE);
  }

  public ReadOnlyObjectProperty<@Nullable Workspace> workspaceProperty() {
    return workspace.getReadOnlyProperty();
  }

  /** Set while the recording is compared with a second one, in place of a resim. */
  public ReadOnlyObjectProperty<@Nullable DiffRequest> againstProperty() {
    return against.getReadOnlyProperty();
  }

  public ReadOnlyObjectProperty<Status> statusProperty() {
    return status.getReadOnlyProperty();
  }

  /** Whatever qualifies the status. */
  public ReadOnlyStringProperty noticeProperty() {
    return notice.getReadOnlyProperty();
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
    Path folder = request.workspace();
    Path recording = request.recording();
    if (request.tolerance() != null) {
      tolerances().open(request.tolerance());
    }
    jobs.begin(
        _ ->
            folder == null
                ? Workspace.nearest(Path.of(""))
                : Optional.of(Workspace.resolve(folder)),
        found -> {
          watching.set(false);
          workspace.set(found.orElse(null));
          if (recording != null) {
            open(recording, request.against(), request.runAtOnce());
          }
        },
        _ -> {});
  }

  /** Runs no code. */
  public void open(Path path) {
    open(path, null, false);
  }

  public void open(DiffRequest pair) {
    open(pair.baseline(), pair, true);
  }

  /** Opens the recording afresh, since a workspace brings message types. */
  public void chooseWorkspace(Path folder) {
    start(new WindowRequest(recording().orElse(null), folder, false, against.get(), null));
  }

  public void demo() {
    status.set(
        Status.neutral(
            "RECORDING", "Recording the obstacle example, then changing its controller"));
    jobs.begin(
        control -> {
          Demo demo = Demo.inScratchFolder();
          demo.record(control);
          demo.changeController();
          return demo;
        },
        demo -> start(new WindowRequest(demo.recording(), demo.workspace(), true)),
        _ -> {});
  }

  /** Compares the open recording with another, or with the same one in another way. */
  public void compare(DiffRequest request) {
    watching.set(false);
    against.set(request);
    run();
  }

  public void run() {
    run(true);
  }

  /** Replays twice, and says in the notice which nodes are flaky and which changed. */
  public void checkDeterminism() {
    withNodes(
        "CHECKING",
        "Replaying twice",
        (request, control) -> Determinism.check(request, null, 2, control).findings());
  }

  public void accept(Path newBaseline) {
    withNodes(
        "ACCEPTING",
        "Writing " + newBaseline,
        (request, control) -> {
          Verdict verdict =
              Resim.accept(
                  ResimRequest.whole(request.recording(), request.workspace(), newBaseline),
                  control);
          return List.of(
              verdict.exitCode() == ExitCode.NODE_FAILED
                  ? "No baseline was written: " + Explanation.of(verdict)
                  : "New baseline written to " + newBaseline + ". The open one is unchanged.");
        });
  }

  /** The headless line for what is on screen; the notice shows it, and what it lacks. */
  public Optional<String> command() {
    Optional<String> command =
        recording()
            .map(
                path ->
                    Wording.command(
                        path,
                        against.get(),
                        workspace.get(),
                        tolerances().fileProperty().getValue()));
    command.ifPresent(
        line ->
            notice.set(
                "Copied: "
                    + line
                    + (tolerances().dirtyProperty().getValue()
                        ? "\nSave the tolerances first: the command reads the file, not the editor."
                        : "")));
    return command;
  }

  public void cancel() {
    if (jobs.abandon()) {
      inspection.showProvisional(Map.of());
      Verdict standing = inspection.verdict();
      status.set(
          standing == null ? Status.neutral("CANCELLED", "Nothing was judged.") : judging.status());
    }
  }

  /** Lets go of everything. {@link Workbench#close} then waits until it is gone. */
  public void close() {
    watching.set(false);
    jobs.abandon();
    dropBaseline();
    tolerances().close();
  }

  /** Says why an action did nothing. */
  public void hint(String text) {
    notice.set(text);
  }

  public void report(Throwable failure) {
    RepriseException explained = RepriseException.from(failure);
    log.append(explained.getMessage());
    status.set(Status.of(explained));
  }

  public Optional<Path> recording() {
    return Optional.ofNullable(inspection.baseline()).map(baseline -> baseline.recording().path());
  }

  private void open(Path path, @Nullable DiffRequest second, boolean thenRun) {
    Workspace types = workspace.get();
    watching.set(false);
    dropBaseline();
    against.set(second);
    log.clear();
    status.set(Status.neutral("OPENING", "Reading " + path));
    jobs.begin(
        control -> workbench.open(path, types, control),
        opened -> {
          inspection.showBaseline(opened);
          status.set(Wording.opened(opened.index()));
          if (thenRun || second != null) {
            run();
          }
        },
        this::release);
  }

  private void run(boolean landOnDivergence) {
    Path recording = recording().orElse(null);
    DiffRequest second = against.get();
    Workspace chosen = workspace.get();
    if (recording == null || (second == null && !hasWorkspace())) {
      return;
    }
    dropCandidate();
    log.clear();
    status.set(
        second != null
            ? Status.neutral("COMPARING", "Reading " + second.candidate())
            : Status.neutral(
                "RUNNING", "Re-executing the nodes of " + requireNonNull(chosen).root()));
    jobs.begin(
        control -> {
          SoFar live =
              new SoFar(
                  ui,
                  frames -> {
                    if (jobs.isAwaited(control)) {
                      inspection.showProvisional(frames);
                    }
                  });
          return second != null
              ? workbench.compare(second, chosen, control, live)
              : workbench.replay(recording, requireNonNull(chosen), control, live);
        },
        compared -> judging.show(compared, landOnDivergence),
        compared -> release(compared.candidate()));
  }

  /** A side job that runs nodes and leaves the verdict as it stands. */
  private void withNodes(
      String badge, String sentence, BiFunction<ResimRequest, RunControl, List<String>> work) {
    Path recording = recording().orElse(null);
    if (recording == null || busy.getValue() || !hasWorkspace()) {
      return;
    }
    ResimRequest request =
        ResimRequest.whole(recording, requireNonNull(workspace.get()).root(), null);
    Status before = status.get();
    status.set(Status.neutral(badge, sentence));
    jobs.begin(
        control -> work.apply(request, control),
        lines -> {
          lines.forEach(log::append);
          notice.set(String.join("\n", lines));
          status.set(inspection.verdict() == null ? before : judging.status());
        },
        _ -> {});
  }

  private boolean hasWorkspace() {
    if (workspace.get() == null) {
      status.set(
          Status.neutral(
              "NO WORKSPACE",
              "Choose the workspace whose nodes to run: the folder that has graphs/."));
    }
    return workspace.get() != null;
  }

  private void watch() {
    if (watcher != null) {
      watcher.close();
    }
    Workspace chosen = workspace.get();
    Runnable again =
        () ->
            ui.execute(
                () -> {
                  if (watching.get()) {
                    run(
                        inspection.verdict() == null
                            && !busy.getValue()
                            && status.get().exit() == null);
                  }
                });
    watcher = watching.get() && chosen != null ? new SourceWatcher(chosen, again, again) : null;
  }

  private void showCaveats() {
    notice.set(Wording.caveats(inspection.baseline(), inspection.verdict()));
  }

  private void dropCandidate() {
    Candidate candidate = inspection.candidate();
    judging.clear();
    release(candidate == null ? null : candidate.run());
  }

  private void dropBaseline() {
    dropCandidate();
    IndexedRecording baseline = inspection.baseline();
    inspection.showBaseline(null);
    release(baseline);
  }

  private void release(@Nullable IndexedRecording recording) {
    workbench.release(
        recording, failure -> log.append(RepriseException.from(failure).getMessage()));
  }
}

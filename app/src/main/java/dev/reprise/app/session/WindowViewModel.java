package dev.reprise.app.session;

import static java.util.Objects.requireNonNull;

import dev.reprise.app.demo.Demo;
import dev.reprise.editor.model.ToleranceViewModel;
import dev.reprise.engine.diff.DiffRequest;
import dev.reprise.engine.index.IndexedRecording;
import dev.reprise.engine.outcome.RepriseException;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.views.frame.FrameViewModel;
import dev.reprise.views.model.Candidate;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.verdict.Status;
import java.nio.file.Path;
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
    messages = new Messages(inspection, ui);
    jobs = new Jobs(workbench, ui, messages.log()::append, messages::report);
    judging =
        new Judging(
            inspection,
            new ToleranceViewModel(workbench::judge, ui),
            messages::show,
            messages.log()::append);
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
    messages.show("RECORDING", "Recording the obstacle example, then changing its controller");
    jobs.begin(
        Demo::recordedAndChanged,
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

  /** Empty, with the reason in the banner, where none is chosen. */
  Optional<Workspace> requireWorkspace() {
    if (workspace.get() == null) {
      messages.show(
          "NO WORKSPACE", "Choose the workspace whose nodes to run: the folder that has graphs/.");
    }
    return Optional.ofNullable(workspace.get());
  }

  private void open(Path path, @Nullable DiffRequest second, boolean thenRun) {
    Workspace types = workspace.get();
    dropBaseline();
    against.set(second);
    messages.show("OPENING", "Reading " + path);
    jobs.begin(
        control -> workbench.open(path, types, control),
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
    Path recording = recording().orElse(null);
    DiffRequest second = against.get();
    Workspace chosen = workspace.get();
    if (recording == null || (second == null && requireWorkspace().isEmpty())) {
      return;
    }
    dropCandidate();
    tolerances().refresh();
    if (second != null) {
      messages.show("COMPARING", "Reading " + second.candidate());
    } else {
      messages.show("RUNNING", "Re-executing the nodes of " + requireNonNull(chosen).root());
    }
    jobs.begin(
        control -> {
          SoFar live = new SoFar(jobs.whileAwaited(control), inspection::showProvisional);
          return second != null
              ? workbench.compare(second, chosen, control, live)
              : workbench.replay(recording, requireNonNull(chosen), control, live);
        },
        compared -> judging.show(compared, landOnDivergence),
        compared -> release(compared.candidate()));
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

  private void dropBaseline() {
    watching.set(false);
    dropCandidate();
    IndexedRecording baseline = inspection.baseline();
    inspection.showBaseline(null);
    release(baseline);
  }

  private void release(@Nullable IndexedRecording recording) {
    workbench.release(
        recording, failure -> messages.log().append(RepriseException.from(failure).getMessage()));
  }
}

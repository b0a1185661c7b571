package dev.reprise.app.window;

import dev.reprise.engine.index.Events;
import dev.reprise.engine.index.FrameIndex;
import dev.reprise.engine.index.IndexedRecording;
import dev.reprise.engine.outcome.RepriseException;
import dev.reprise.engine.report.TextReport;
import dev.reprise.engine.run.RunControl;
import dev.reprise.engine.verdict.Verdict;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.views.frame.FrameViewModel;
import dev.reprise.views.log.LogViewModel;
import dev.reprise.views.model.Candidate;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.verdict.Status;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.ReadOnlyDoubleProperty;
import javafx.beans.property.ReadOnlyDoubleWrapper;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The window's actions, and what they lead to. Only the UI thread calls it. */
final class WindowViewModel {
  private static final double UNKNOWN_PROGRESS = -1;
  private static final Status EMPTY =
      Status.neutral("NO RECORDING", "Open an MCAP file or a rosbag2 folder.");

  private final Workbench workbench;
  private final Executor ui;
  private final Inspection inspection = new Inspection();
  private final FrameViewModel frames;
  private final LogViewModel log;
  private final ReadOnlyObjectWrapper<@Nullable Workspace> workspace =
      new ReadOnlyObjectWrapper<>();
  private final ReadOnlyObjectWrapper<Status> status = new ReadOnlyObjectWrapper<>(EMPTY);
  private final ReadOnlyStringWrapper notice = new ReadOnlyStringWrapper("");
  private final ReadOnlyDoubleWrapper progress = new ReadOnlyDoubleWrapper(UNKNOWN_PROGRESS);

  /** The job whose result is awaited. That of any other is thrown away. */
  private final ReadOnlyObjectWrapper<@Nullable RunControl> job = new ReadOnlyObjectWrapper<>();

  private final ObservableValue<Boolean> busy = job.isNotNull();

  WindowViewModel(Workbench workbench, Executor ui) {
    this.workbench = workbench;
    this.ui = ui;
    frames = new FrameViewModel(inspection, workbench::read, ui);
    log = new LogViewModel(ui);
    inspection.baselineProperty().addListener((_, _, _) -> notice.set(caveats()));
    inspection
        .verdictProperty()
        .addListener(
            (_, _, verdict) -> {
              notice.set(caveats());
              if (verdict != null) {
                status.set(Status.of(verdict));
              }
            });
  }

  Inspection inspection() {
    return inspection;
  }

  FrameViewModel frames() {
    return frames;
  }

  LogViewModel log() {
    return log;
  }

  ReadOnlyObjectProperty<@Nullable Workspace> workspaceProperty() {
    return workspace.getReadOnlyProperty();
  }

  ReadOnlyObjectProperty<Status> statusProperty() {
    return status.getReadOnlyProperty();
  }

  /** Damage, warnings and whatever the verdict left out. */
  ReadOnlyStringProperty noticeProperty() {
    return notice.getReadOnlyProperty();
  }

  /** From 0 to 1, or negative while that is not known. */
  ReadOnlyDoubleProperty progressProperty() {
    return progress.getReadOnlyProperty();
  }

  ObservableValue<Boolean> busyProperty() {
    return busy;
  }

  void start(WindowRequest request) {
    Path folder = request.workspace();
    Path recording = request.recording();
    begin(
        status.get(),
        _ ->
            folder == null
                ? Workspace.nearest(Path.of(""))
                : Optional.of(Workspace.resolve(folder)),
        found -> {
          workspace.set(found.orElse(null));
          if (recording != null) {
            open(recording, request.runAtOnce());
          }
        },
        _ -> {});
  }

  /** Runs no code. */
  void open(Path path) {
    open(path, false);
  }

  /** Opens the recording afresh, since a workspace brings message types. */
  void chooseWorkspace(Path folder) {
    IndexedRecording baseline = inspection.baseline();
    start(new WindowRequest(baseline == null ? null : baseline.recording().path(), folder, false));
  }

  void run() {
    IndexedRecording baseline = inspection.baseline();
    Workspace chosen = workspace.get();
    if (baseline == null || busy.getValue()) {
      return;
    }
    if (chosen == null) {
      status.set(
          Status.neutral(
              "NO WORKSPACE",
              "Choose the workspace whose nodes to run: the folder that has graphs/."));
      return;
    }
    dropCandidate();
    log.clear();
    begin(
        Status.neutral("RUNNING", "Re-executing the nodes of " + chosen.root()),
        control -> workbench.replay(baseline.recording().path(), chosen, control),
        this::show,
        replay -> release(replay.candidate()));
  }

  void cancel() {
    if (abandonJob()) {
      status.set(Status.neutral("CANCELLED", "Nothing was judged."));
    }
  }

  /** Lets go of everything. {@link Workbench#close} then waits until it is gone. */
  void close() {
    abandonJob();
    dropBaseline();
  }

  void report(Throwable failure) {
    RepriseException explained = RepriseException.from(failure);
    log.append(explained.getMessage());
    status.set(Status.of(explained));
  }

  private void open(Path path, boolean thenRun) {
    Workspace types = workspace.get();
    dropBaseline();
    log.clear();
    begin(
        Status.neutral("OPENING", "Reading " + path),
        control -> workbench.open(path, types, control),
        recording -> {
          inspection.showBaseline(recording);
          status.set(describe(recording.index()));
          if (thenRun) {
            run();
          }
        },
        this::release);
  }

  private void show(Workbench.Replay replay) {
    IndexedRecording candidate = replay.candidate();
    inspection.showCandidate(candidate == null ? null : Candidate.replayed(candidate));
    inspection.showVerdict(replay.verdict());
    inspection.selectFirstDivergence();
    TextReport.lines(replay.verdict()).forEach(log::append);
  }

  private <T> void begin(
      Status meanwhile, Function<RunControl, T> work, Consumer<T> use, Consumer<T> discard) {
    abandonJob();
    AtomicInteger percent = new AtomicInteger(-1);
    RunControl control =
        new RunControl(
            log::append,
            share -> {
              int now = (int) (share * 100);
              if (percent.getAndSet(now) != now) {
                ui.execute(() -> progress.set(share));
              }
            });
    job.set(control);
    progress.set(UNKNOWN_PROGRESS);
    status.set(meanwhile);
    workbench.submit(
        control,
        () -> {
          try {
            control.checkNotCancelled();
            T result = work.apply(control);
            ui.execute(() -> (finish(control) ? use : discard).accept(result));
          } catch (RuntimeException | Error failure) {
            ui.execute(
                () -> {
                  if (finish(control)) {
                    report(failure);
                  }
                });
          }
        });
  }

  /** Whether the job's result is still wanted. */
  private boolean finish(RunControl control) {
    boolean awaited = control.equals(job.get());
    if (awaited) {
      job.set(null);
    }
    return awaited;
  }

  private boolean abandonJob() {
    RunControl running = job.get();
    job.set(null);
    if (running != null) {
      running.cancel();
    }
    return running != null;
  }

  private void dropCandidate() {
    Candidate candidate = inspection.candidate();
    inspection.showCandidate(null);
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

  private static Status describe(FrameIndex index) {
    String contents =
        String.format(
            Locale.ROOT,
            "%,d frame(s) on %,d topic(s)",
            index.topics().values().stream().mapToLong(Events::size).sum(),
            index.topics().size());
    if (index.damage().isPresent()) {
      return new Status(
          Status.Tone.FAILED,
          "DAMAGED",
          "Showing the " + contents + " that come before the damage.",
          null);
    }
    return Status.neutral(
        "NOT JUDGED",
        contents
            + (index.steps().size() == 0
                ? ". It has no scheduler trace, so it cannot be re-executed."
                : ". Run re-executes the workspace's nodes and compares what they publish."));
  }

  private String caveats() {
    IndexedRecording baseline = inspection.baseline();
    Verdict verdict = inspection.verdict();
    Set<String> lines = new LinkedHashSet<>();
    if (baseline != null) {
      baseline.index().damage().ifPresent(lines::add);
      lines.addAll(baseline.recording().info().warnings());
    }
    if (verdict != null) {
      lines.addAll(verdict.warnings());
      lines.addAll(verdict.notes());
    }
    return String.join("\n", lines);
  }
}

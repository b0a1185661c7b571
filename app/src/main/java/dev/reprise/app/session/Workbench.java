package dev.reprise.app.session;

import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.files.ScratchFolder;
import dev.reprise.engine.candidate.cerulion.CerulionRun;
import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.check.CerulionCheck;
import dev.reprise.engine.check.Check;
import dev.reprise.engine.check.CheckOptions;
import dev.reprise.engine.check.cached.CachedComparison;
import dev.reprise.engine.compare.measure.Observation;
import dev.reprise.engine.recording.delivery.WallStamps;
import dev.reprise.engine.recording.delivery.WindowedRecording;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.open.Recordings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The window's threads, open recordings and temporary files. Jobs run one after another, and are
 * ended through their {@link RunControl}: an interrupt would close the file being read.
 */
public final class Workbench implements AutoCloseable {
  /**
   * @param candidate null where the run ended before its first step
   */
  record Compared(CachedComparison study, @Nullable IndexedRecording candidate) {}

  /** Has the nodes of a Cerulion workspace re-executed and judged. */
  @FunctionalInterface
  public interface Cerulion {
    CerulionRun verify(CerulionCheck check, Path replayFile, RunControl control);
  }

  final Cerulion cerulion;
  private final ExecutorService jobs = newThread("reprise-jobs");
  private final ExecutorService reader = newThread("reprise-frames");
  private final ExecutorService judge = newThread("reprise-judge");
  private final List<ExecutorService> viewThreads = new ArrayList<>();
  private final Set<RunControl> unfinished = ConcurrentHashMap.newKeySet();

  // Only jobs touch these, until close has waited for the last one.
  private final Set<IndexedRecording> open = new HashSet<>();
  private final Map<IndexedRecording, ScratchFolder> scratchFolders = new HashMap<>();

  /** With the {@code cerulion} on PATH. */
  public Workbench() {
    this(CerulionCheck::verify);
  }

  public Workbench(Cerulion cerulion) {
    this.cerulion = cerulion;
  }

  /** For short reads, which must not wait behind a job. */
  public void read(Runnable task) {
    offer(reader, task);
  }

  /** For the tolerance editor. */
  void judge(Runnable task) {
    offer(judge, task);
  }

  /** A thread of its own for a view, since some read a whole topic. */
  public synchronized Executor viewThread() {
    ExecutorService thread = newThread("reprise-view");
    viewThreads.add(thread);
    return task -> offer(thread, task);
  }

  private static ExecutorService newThread(String name) {
    return Executors.newSingleThreadExecutor(Thread.ofPlatform().name(name).daemon().factory());
  }

  private synchronized void offer(ExecutorService thread, Runnable task) {
    if (!thread.isShutdown()) {
      thread.execute(task);
    }
  }

  synchronized void submit(RunControl control, Runnable job) {
    if (!jobs.isShutdown()) {
      unfinished.add(control);
      jobs.execute(
          () -> {
            try {
              job.run();
            } finally {
              unfinished.remove(control);
            }
          });
    }
  }

  /** Call it from a job. A delivery log opens as its windows. */
  IndexedRecording open(Path path, @Nullable Workspace workspace, RunControl control) {
    return index(WindowedRecording.ifLog(Recordings.open(path)), workspace, control);
  }

  /** The same for one side of a diff, which takes a delivery log as any other file. */
  IndexedRecording openPlain(Path path, @Nullable Workspace workspace, RunControl control) {
    return index(Recordings.open(path), workspace, control);
  }

  /** The same for a replay of the baseline. */
  IndexedRecording openReplay(
      Recording baseline, Path path, @Nullable Workspace workspace, RunControl control) {
    return baseline instanceof WindowedRecording log
        ? index(
            WindowedRecording.ofReplay(Recordings.open(path), new WallStamps(log)),
            workspace,
            control)
        : openPlain(path, workspace, control);
  }

  private IndexedRecording index(
      Recording recording, @Nullable Workspace workspace, RunControl control) {
    IndexedRecording indexed = IndexedRecording.of(recording, Workspace.types(workspace), control);
    open.add(indexed);
    return indexed;
  }

  /** Call it from a job. The candidate's file lasts until it is released. */
  Compared replay(
      Check check,
      Recording baseline,
      @Nullable Workspace workspace,
      RunControl control,
      Consumer<Observation> live) {
    return withReplayFile(
        file -> {
          CachedComparison study = check.compare(file, control, live);
          return new Compared(
              study, Files.exists(file) ? openReplay(baseline, file, workspace, control) : null);
        },
        Compared::candidate);
  }

  /**
   * Gives the work an unused path, which lasts until the candidate that it opened there is
   * released.
   */
  <T> T withReplayFile(
      Function<Path, T> work, Function<T, @Nullable IndexedRecording> candidateOf) {
    ScratchFolder folder =
        ScratchFolder.create("reprise-replay-" + ProcessHandle.current().pid() + "-");
    try {
      T result = work.apply(folder.path().resolve("replayed.mcap"));
      IndexedRecording candidate = candidateOf.apply(result);
      if (candidate != null) {
        scratchFolders.put(candidate, folder);
      }
      return result;
    } finally {
      if (!scratchFolders.containsValue(folder)) {
        folder.close();
      }
    }
  }

  /** Call it from a job. */
  Compared compare(
      DiffRequest request,
      @Nullable Workspace workspace,
      RunControl control,
      Consumer<Observation> live) {
    CachedComparison study =
        Check.of(request, CheckOptions.of(workspace == null ? null : workspace.root(), null))
            .compare(request.candidate(), control, live);
    return new Compared(study, openPlain(request.candidate(), workspace, control));
  }

  /** Call it once no view uses the recording. */
  synchronized void release(
      @Nullable IndexedRecording recording, Consumer<RuntimeException> onFailure) {
    if (recording != null && !jobs.isShutdown()) {
      jobs.execute(
          () -> {
            try {
              open.remove(recording);
              recording.close();
              Optional.ofNullable(scratchFolders.remove(recording)).ifPresent(ScratchFolder::close);
            } catch (RuntimeException failure) {
              onFailure.accept(failure);
            }
          });
    }
  }

  /**
   * Cancels what runs and waits for it. An index that was not released stays allocated, because
   * when a signal ends the process the timeline may still be drawing from it.
   */
  @Override
  public void close() {
    synchronized (this) {
      unfinished.forEach(RunControl::cancel);
      Stream.concat(Stream.of(jobs, reader, judge), viewThreads.stream())
          .forEach(ExecutorService::shutdown);
    }
    // The editor may be in the middle of saving. A view's long read ends when its recording closes.
    List.of(jobs, reader, judge).forEach(ExecutorService::close);
    synchronized (this) {
      open.forEach(recording -> recording.recording().close());
      open.clear();
      scratchFolders.values().forEach(ScratchFolder::close);
      scratchFolders.clear();
    }
  }
}

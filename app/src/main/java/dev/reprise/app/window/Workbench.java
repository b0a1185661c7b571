package dev.reprise.app.window;

import dev.reprise.engine.index.IndexedRecording;
import dev.reprise.engine.outcome.RepriseException;
import dev.reprise.engine.resim.Resim;
import dev.reprise.engine.resim.ResimRequest;
import dev.reprise.engine.run.RunControl;
import dev.reprise.engine.verdict.Verdict;
import dev.reprise.engine.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The window's threads, open recordings and temporary files. Jobs run one after another, and are
 * ended through their {@link RunControl}: an interrupt would close the file being read.
 */
final class Workbench implements AutoCloseable {
  /**
   * @param candidate null where the run ended before its first step
   */
  record Replay(Verdict verdict, @Nullable IndexedRecording candidate) {}

  private final ExecutorService jobs =
      Executors.newSingleThreadExecutor(
          Thread.ofPlatform().name("reprise-jobs").daemon().factory());
  private final ExecutorService reader =
      Executors.newSingleThreadExecutor(
          Thread.ofPlatform().name("reprise-frames").daemon().factory());
  private final Set<RunControl> unfinished = ConcurrentHashMap.newKeySet();

  // Only jobs touch these, until close has waited for the last one.
  private final Set<IndexedRecording> open = new HashSet<>();
  private final Map<IndexedRecording, Path> scratchFolders = new HashMap<>();

  /** For short reads, which must not wait behind a job. */
  synchronized void read(Runnable task) {
    if (!reader.isShutdown()) {
      reader.execute(task);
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

  /** Call it from a job. */
  IndexedRecording open(Path path, @Nullable Workspace workspace, RunControl control) {
    IndexedRecording recording = IndexedRecording.open(path, Workspace.types(workspace), control);
    open.add(recording);
    return recording;
  }

  /** Call it from a job. The candidate's file lasts until it is released. */
  Replay replay(Path recording, Workspace workspace, RunControl control) {
    Path folder = scratchFolder();
    try {
      Path file = folder.resolve("replayed.mcap");
      Verdict verdict =
          Resim.verify(ResimRequest.whole(recording, workspace.root(), file), control);
      if (!Files.exists(file)) {
        return new Replay(verdict, null);
      }
      IndexedRecording candidate = open(file, workspace, control);
      scratchFolders.put(candidate, folder);
      return new Replay(verdict, candidate);
    } finally {
      if (!scratchFolders.containsValue(folder)) {
        delete(folder);
      }
    }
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
              Optional.ofNullable(scratchFolders.remove(recording)).ifPresent(Workbench::delete);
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
      jobs.shutdown();
      reader.shutdown();
    }
    jobs.close();
    reader.close();
    synchronized (this) {
      open.forEach(recording -> recording.recording().close());
      open.clear();
      scratchFolders.values().forEach(Workbench::delete);
      scratchFolders.clear();
    }
  }

  private static Path scratchFolder() {
    try {
      return Files.createTempDirectory("reprise-replay-" + ProcessHandle.current().pid() + "-");
    } catch (IOException failure) {
      throw RepriseException.cannot("make a temporary folder for the replay", failure);
    }
  }

  private static void delete(Path folder) {
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        Files.delete(file);
      }
      Files.delete(folder);
    } catch (IOException failure) {
      throw RepriseException.cannot("remove the temporary " + folder, failure);
    }
  }
}

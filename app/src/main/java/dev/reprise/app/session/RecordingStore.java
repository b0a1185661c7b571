package dev.reprise.app.session;

import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.files.ScratchFolder;
import dev.reprise.engine.recording.delivery.SteppedRecording;
import dev.reprise.engine.recording.delivery.WallStamps;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.open.Recordings;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The open recordings, and the temporary files of replays. Only jobs open any. */
final class RecordingStore {
  private final Executor afterJobs;
  private final Set<IndexedRecording> open = new HashSet<>();
  private final Map<IndexedRecording, ScratchFolder> scratchFolders = new HashMap<>();

  RecordingStore(Executor afterJobs) {
    this.afterJobs = afterJobs;
  }

  /** The baseline of a replay. A delivery log opens as its steps. */
  IndexedRecording open(Path path, @Nullable Workspace workspace, RunControl control) {
    return index(SteppedRecording.ifLog(Recordings.open(path)), workspace, control);
  }

  /** One side of a diff. */
  IndexedRecording openForDiff(Path path, @Nullable Workspace workspace, RunControl control) {
    return index(Recordings.open(path), workspace, control);
  }

  IndexedRecording openReplay(
      Recording baseline, Path path, @Nullable Workspace workspace, RunControl control) {
    Recording replay = Recordings.open(path);
    return index(
        baseline instanceof SteppedRecording log
            ? SteppedRecording.ofReplay(replay, new WallStamps(log))
            : replay,
        workspace,
        control);
  }

  /** Gives the work an unused path, which lasts until the candidate that it returns is released. */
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

  /** From any thread, once no view uses the recording. */
  void release(@Nullable IndexedRecording recording, Consumer<RuntimeException> onFailure) {
    if (recording != null) {
      afterJobs.execute(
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
   * Call it after the last job. An index that was not released stays allocated, because when a
   * signal ends the process the timeline may still be drawing from it.
   */
  synchronized void closeAll() {
    open.forEach(recording -> recording.recording().close());
    open.clear();
    scratchFolders.values().forEach(ScratchFolder::close);
    scratchFolders.clear();
  }

  private IndexedRecording index(
      Recording recording, @Nullable Workspace workspace, RunControl control) {
    IndexedRecording indexed = IndexedRecording.of(recording, Workspace.types(workspace), control);
    open.add(indexed);
    return indexed;
  }
}

package dev.reprise.engine.runtime;

import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.base.files.ReplayOutput;
import dev.reprise.engine.recording.trace.MissedFire;
import dev.reprise.engine.recording.trace.RunEnd;
import dev.reprise.engine.recording.trace.RunManifest;
import dev.reprise.engine.runtime.link.HostEvent;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.mcap.Compression;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Writes a run's frames to a new recording as they pass through. It slows the graph down rather
 * than drop one.
 */
public final class RunRecorder implements FrameCursor {
  private final GraphProcess run;
  private final RunWriter writer;

  /**
   * @param live see {@link RunWriter.Target}
   */
  public RunRecorder(GraphProcess run, Path target, Compression compression, boolean live) {
    this.run = run;
    HostEvent.Started started = run.started().orElseThrow();
    writer =
        new RunWriter(
            new RunWriter.Target(target, compression, live),
            started,
            _ -> true,
            started.resumed() == null ? null : started.resumed().state(),
            run.revision());
  }

  @Override
  public @Nullable Frame next() {
    Frame frame = run.next();
    if (frame != null) {
      writer.write(frame);
    }
    return frame;
  }

  /** Lets a later command replace the file. */
  public void markAsReplay(Path file) {
    writer.attach(ReplayOutput.ATTACHMENT, ReplayOutput.mark(file));
  }

  /** Completes the file, once the run has ended. */
  public void finish() {
    run.finished()
        .map(HostEvent.Finished::end)
        .ifPresent(end -> writer.attach(RunEnd.ATTACHMENT, Json.tree(end)));
    if (!run.missedFires().isEmpty()) {
      writer.attach(MissedFire.ATTACHMENT, Json.tree(new MissedFire.Stored(run.missedFires())));
    }
    writer.noteUndeclared(run.undeclaredTopics());
    writer.attach(RunManifest.FINAL_CODE, Json.tree(run.code()));
    writer.finish(run.failure().orElse(null), new Losses(run.channels().size()));
  }

  @Override
  public void close() {
    writer.close();
  }
}

package dev.reprise.app.session;

import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.candidate.cerulion.CerulionRun;
import dev.reprise.engine.check.CerulionCheck;
import dev.reprise.engine.runtime.NodeJvms;
import java.nio.file.Path;

/** What the view models need from outside the UI thread. It is closed after the window. */
public final class Services implements AutoCloseable {
  /** Has the nodes of a Cerulion workspace replayed and judged. */
  @FunctionalInterface
  public interface Cerulion {
    CerulionRun verify(CerulionCheck check, Path replayFile, RunControl control);
  }

  final WindowThreads threads = new WindowThreads();
  final RecordingStore store = new RecordingStore(threads::afterJobs);
  final NodeJvms jvms = NodeJvms.reusing();
  final Cerulion cerulion;

  /** With the {@code cerulion} on PATH. */
  public Services() {
    this(CerulionCheck::verify);
  }

  public Services(Cerulion cerulion) {
    this.cerulion = cerulion;
  }

  /** Returns once the jobs' processes and temporary files are gone. */
  @Override
  public void close() {
    threads.stop();
    jvms.close();
    store.closeAll();
  }
}

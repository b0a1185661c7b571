package dev.reprise.app.session;

import dev.reprise.engine.base.RunControl;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;

/**
 * The window's background threads. Jobs run one after another, and are ended through their {@link
 * RunControl}: an interrupt would close the file being read.
 */
public final class WindowThreads {
  private final ExecutorService jobs = newThread("reprise-jobs");
  private final ExecutorService suite = newThread("reprise-suite");
  private final ExecutorService reader = newThread("reprise-frames");
  private final ExecutorService judge = newThread("reprise-judge");
  private final List<ExecutorService> viewThreads = new ArrayList<>();
  private final Set<RunControl> unfinished = ConcurrentHashMap.newKeySet();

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

  void afterJobs(Runnable task) {
    offer(jobs, task);
  }

  void submit(RunControl control, Runnable job) {
    submit(jobs, control, job);
  }

  /** A suite goes on while one of its recordings is looked at. */
  void submitSuite(RunControl control, Runnable job) {
    submit(suite, control, job);
  }

  private synchronized void submit(ExecutorService thread, RunControl control, Runnable job) {
    unfinished.add(control);
    offer(
        thread,
        () -> {
          try {
            job.run();
          } finally {
            unfinished.remove(control);
          }
        });
  }

  /** Cancels the jobs and waits for them. */
  void stop() {
    synchronized (this) {
      unfinished.forEach(RunControl::cancel);
      Stream.concat(Stream.of(jobs, suite, reader, judge), viewThreads.stream())
          .forEach(ExecutorService::shutdown);
    }
    // The editor may be in the middle of saving. A view's long read ends when its recording closes.
    List.of(jobs, suite, reader, judge).forEach(ExecutorService::close);
  }

  private synchronized void offer(ExecutorService thread, Runnable task) {
    if (!thread.isShutdown()) {
      thread.execute(task);
    }
  }

  private static ExecutorService newThread(String name) {
    return Executors.newSingleThreadExecutor(Thread.ofPlatform().name(name).daemon().factory());
  }
}

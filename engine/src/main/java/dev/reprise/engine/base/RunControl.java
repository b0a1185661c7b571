package dev.reprise.engine.base;

import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;

/** How a caller follows a run and ends it early. Listeners are called on the run's own threads. */
public final class RunControl {
  private final Consumer<String> log;
  private final DoubleConsumer progress;
  private final Queue<RunControl> branches = new ConcurrentLinkedQueue<>();
  private volatile boolean stopped;
  private volatile boolean cancelled;
  private volatile Runnable onRequest = () -> {};

  /**
   * @param log gets each line of build output, warnings, and whatever nodes print
   * @param progress gets the share done, from 0 to 1, where that is known
   */
  public RunControl(Consumer<String> log, DoubleConsumer progress) {
    this.log = log;
    this.progress = progress;
  }

  /** Ends a live run once its current step is done. */
  public void stop() {
    stopped = true;
    onRequest.run();
  }

  /** Ends the work at once, with a {@link CancellationException} where it was called. */
  public void cancel() {
    cancelled = true;
    onRequest.run();
    branches.forEach(RunControl::cancel);
  }

  public void log(String line) {
    log.accept(line);
  }

  public void progress(double share) {
    progress.accept(share);
  }

  /** A control for one of several pieces of work, which is cancelled when this one is. */
  public RunControl branch(Consumer<String> branchLog, DoubleConsumer branchProgress) {
    RunControl branch = new RunControl(branchLog, branchProgress);

    branches.add(branch);
    if (cancelled) {
      branch.cancel();
    }
    return branch;
  }

  public void checkNotCancelled() {
    if (cancelled) {
      throw new CancellationException();
    }
  }

  public boolean isStopped() {
    return stopped;
  }

  public boolean isCancelled() {
    return cancelled;
  }

  /** Also calls the listener now, in case a request came first. */
  public void onRequest(Runnable listener) {
    onRequest = listener;
    listener.run();
  }
}

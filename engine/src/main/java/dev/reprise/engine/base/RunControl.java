package dev.reprise.engine.base;

import dev.reprise.engine.workspace.build.RanCode;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;

/** How a caller follows a run and ends it early. Listeners are called on the run's own threads. */
public final class RunControl {
  private final Consumer<String> log;
  private final DoubleConsumer progress;
  private final Queue<RunControl> branches = new ConcurrentLinkedQueue<>();
  private volatile boolean stopped;
  private volatile boolean cancelled;
  private volatile Runnable onRequest = () -> {};
  private volatile Consumer<Supplier<RanCode>> onRan = _ -> {};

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
    branch.onRan = onRan;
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

  /** The listener gets the code of each run that has ended, here or in a later branch. */
  public void onRan(Consumer<RanCode> listener) {
    onRan = code -> listener.accept(code.get());
  }

  /**
   * @param code asked for only if there is a listener
   */
  public void ran(Supplier<RanCode> code) {
    onRan.accept(code);
  }

  /** Also calls the listener now, in case a request came first. */
  public void onRequest(Runnable listener) {
    onRequest = listener;
    listener.run();
  }
}

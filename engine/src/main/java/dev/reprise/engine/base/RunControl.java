package dev.reprise.engine.base;

import dev.reprise.engine.base.debug.Breakpoint;
import dev.reprise.engine.base.debug.Debuggee;
import dev.reprise.engine.base.text.OutputTail;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/** How a caller follows a run and ends it early. Listeners are called on the run's own threads. */
public final class RunControl {
  private final Consumer<List<String>> log;
  private final DoubleConsumer progress;
  private final Queue<RunControl> branches = new ConcurrentLinkedQueue<>();
  private volatile boolean stopped;
  private volatile boolean cancelled;
  private volatile Runnable onRequest = () -> {};
  private volatile Consumer<Optional<Stall>> onStall = _ -> {};
  private volatile @Nullable Breakpoint breakpoint;
  private volatile Consumer<Debuggee> onBreakpoint = _ -> {};

  /**
   * @param log gets each line of build output, warnings, and whatever nodes print
   * @param progress gets the share done, from 0 to 1, where that is known
   */
  public RunControl(Consumer<String> log, DoubleConsumer progress) {
    this(progress, lines -> lines.forEach(log));
  }

  private RunControl(DoubleConsumer progress, Consumer<List<String>> log) {
    this.log = log;
    this.progress = progress;
  }

  /**
   * @param log gets the lines that came together, in a list that it must not keep
   */
  public static RunControl ofBatches(Consumer<List<String>> log, DoubleConsumer progress) {
    return new RunControl(progress, log);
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
    log.accept(List.of(line));
  }

  public void logAll(List<String> lines) {
    log.accept(lines);
  }

  public void progress(double share) {
    progress.accept(share);
  }

  /** Told once a second while a node does not return, and with nothing once it has. */
  public void onStall(Consumer<Optional<Stall>> listener) {
    onStall = listener;
  }

  public void stalled(Optional<Stall> stall) {
    onStall.accept(stall);
  }

  /** Makes a replay wait there for a debugger. The listener is told once it does. */
  public void breakAt(Breakpoint where, Consumer<Debuggee> listener) {
    breakpoint = where;
    onBreakpoint = listener;
  }

  public @Nullable Breakpoint breakpoint() {
    return breakpoint;
  }

  public void reachedBreakpoint(Debuggee waiting) {
    onBreakpoint.accept(waiting);
  }

  /** A control for one of several pieces of work, which is cancelled when this one is. */
  public RunControl branch(Consumer<String> branchLog, DoubleConsumer branchProgress) {
    return adopt(new RunControl(branchLog, branchProgress));
  }

  /** A branch that logs and reports as this one does, and whose last lines are also kept. */
  public RunControl branch(OutputTail tail) {
    return adopt(ofBatches(log.andThen(tail::addAll), progress));
  }

  private RunControl adopt(RunControl branch) {
    branch.onStall(this::stalled);
    branch.breakpoint = breakpoint;
    branch.onBreakpoint = onBreakpoint;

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

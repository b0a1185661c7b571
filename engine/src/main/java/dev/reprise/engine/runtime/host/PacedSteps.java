package dev.reprise.engine.runtime.host;

import dev.reprise.engine.runtime.link.RunPlan;
import dev.reprise.engine.runtime.scheduler.Scheduler;
import dev.reprise.engine.runtime.scheduler.Step;
import dev.reprise.mcap.container.Frame;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A step whenever something is due: on the wall clock, or on a virtual one that jumps there. */
final class PacedSteps implements StepSource {
  private final boolean virtual;
  private final long durationNs;
  private final Wakeups wakeups;
  private final RunChannels channels;
  private final Runnable beforeWaiting;
  private long wallStartNs;
  private long clockNs;

  PacedSteps(
      boolean virtual,
      long durationNs,
      Wakeups wakeups,
      RunChannels channels,
      Runnable beforeWaiting) {
    this.channels = channels;
    this.virtual = virtual;
    this.durationNs = durationNs;
    this.wakeups = wakeups;
    this.beforeWaiting = beforeWaiting;
  }

  @Override
  public long originNs() {
    return 0;
  }

  @Override
  public @Nullable Step next(Scheduler scheduler) {
    long dueNs = scheduler.nextDueNs();
    long nextNs = virtual ? dueNs : await(dueNs);
    if (nextNs == Scheduler.NEVER || nextNs > durationNs) {
      return null;
    }
    clockNs = nextNs;
    Frame input = wakeups.takeInput();
    List<Frame> inputs =
        input == null
            ? List.of()
            : channels
                .adopt(
                    new Frame(
                        input.channel(),
                        input.sequence(),
                        clockNs,
                        input.publishTimeNs(),
                        input.data()))
                .stream()
                .toList();
    return new Step(clockNs, inputs, wakeups.takeSignals(), Map.of());
  }

  @Override
  public long endNs() {
    return durationNs == RunPlan.UNLIMITED ? clockNs : durationNs;
  }

  /** Every step gets a later clock than the last, so that a frame's time names its step. */
  private long await(long dueNs) {
    if (clockNs == 0) {
      wallStartNs = System.nanoTime();
    }
    while (!wakeups.isStopped()) {
      beforeWaiting.run();
      long nowNs = System.nanoTime() - wallStartNs;
      if (nowNs >= durationNs) {
        return dueNs <= durationNs ? durationNs : Scheduler.NEVER;
      }
      if (nowNs >= dueNs || wakeups.hasWork()) {
        return Math.max(nowNs, clockNs + 1);
      }
      LockSupport.parkNanos(Math.min(dueNs, durationNs) - nowNs);
    }
    return Scheduler.NEVER;
  }
}

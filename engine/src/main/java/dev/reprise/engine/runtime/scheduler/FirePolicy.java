package dev.reprise.engine.runtime.scheduler;

import dev.reprise.engine.recording.trace.Checkpoint;
import dev.reprise.engine.workspace.graph.Declaration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One node's trigger and throttle: whether it has a reason to fire now. */
final class FirePolicy {
  static final long NEVER = Long.MAX_VALUE;
  private static final int MAX_SYNC_SETS_PER_STEP = 64;

  private final Declaration.Trigger trigger;
  private final List<InputQueue> queues;
  private long deadlineNs;
  private long throttledUntilNs;
  private boolean signalled;

  /**
   * @param queues those of the inputs that trigger
   */
  FirePolicy(Declaration.Trigger trigger, List<InputQueue> queues, long originNs) {
    this.trigger = trigger;
    this.queues = queues;
    deadlineNs = isPeriodic() ? later(originNs, trigger.intervalNs()) : NEVER;
  }

  Checkpoint.Timing save() {
    return new Checkpoint.Timing(trigger.intervalNs(), deadlineNs, throttledUntilNs, signalled);
  }

  /**
   * Restores the next deadline. A node that is new, or has another period, gets the deadline that
   * its period would have reached by now.
   */
  void restore(Checkpoint.@Nullable Timing saved, long clockNs) {
    if (isPeriodic()) {
      deadlineNs =
          saved != null && saved.intervalNs() == trigger.intervalNs() && saved.deadlineNs() != NEVER
              ? saved.deadlineNs()
              : nextDeadlineNs(clockNs);
    }
    if (saved != null) {
      throttledUntilNs = Math.min(saved.throttledUntilNs(), later(clockNs, trigger.throttleNs()));
      signalled = saved.signalled() && trigger.policy() == Declaration.Policy.EXTERNAL;
    }
  }

  void signal() {
    signalled = true;
  }

  boolean isDue(long clockNs, int firesThisStep) {
    return clockNs >= throttledUntilNs
        && switch (trigger.policy()) {
          case PERIOD -> deadlineNs <= clockNs;
          case DATA -> hasBacklog();
          case SYNC ->
              firesThisStep < MAX_SYNC_SETS_PER_STEP
                  && new SyncMatcher(queues, trigger.intervalNs()).alignHeads();
          case EXTERNAL -> signalled;
        };
  }

  /** Clears the trigger that made the node fire, and returns when the fire was due. */
  long consume(long clockNs) {
    throttledUntilNs = later(clockNs, trigger.throttleNs());
    signalled = false;
    if (!isPeriodic()) {
      return clockNs;
    }
    long dueNs = deadlineNs;
    deadlineNs = later(deadlineNs, trigger.intervalNs());
    return dueNs;
  }

  /** Lets deadlines pass while the node waits for an input's first message. */
  void skipDeadlines(long clockNs) {
    deadlineNs = nextDeadlineNs(clockNs);
  }

  /** The first time after the clock at which time alone could make the node fire. */
  long nextDueNs(long clockNs) {
    boolean wantsToFire = deadlineNs <= clockNs || signalled || hasBacklog();
    return wantsToFire && throttledUntilNs > clockNs ? throttledUntilNs : nextDeadlineNs(clockNs);
  }

  /** The first time after the clock at which the node fires if nothing more arrives. */
  long nextFireNs(long clockNs) {
    boolean waiting =
        switch (trigger.policy()) {
          case PERIOD -> deadlineNs <= clockNs;
          case DATA -> hasBacklog();
          case SYNC -> new SyncMatcher(queues, trigger.intervalNs()).hasSet();
          case EXTERNAL -> signalled;
        };
    return waiting && throttledUntilNs > clockNs
        ? throttledUntilNs
        : Math.max(throttledUntilNs, nextDeadlineNs(clockNs));
  }

  private long nextDeadlineNs(long clockNs) {
    if (deadlineNs > clockNs) {
      return deadlineNs;
    }
    return later(clockNs - (clockNs - deadlineNs) % trigger.intervalNs(), trigger.intervalNs());
  }

  private boolean hasBacklog() {
    for (InputQueue queue : queues) {
      if (queue.waiting().isEmpty()) {
        return false;
      }
    }
    return !queues.isEmpty();
  }

  private boolean isPeriodic() {
    return trigger.policy() == Declaration.Policy.PERIOD;
  }

  private static long later(long timeNs, long byNs) {
    return byNs > NEVER - timeNs ? NEVER : timeNs + byNs;
  }
}

package dev.reprise.engine.runtime.host;

import dev.reprise.engine.runtime.scheduler.Scheduler;
import dev.reprise.engine.runtime.scheduler.Step;
import dev.reprise.mcap.container.Recording;
import org.jspecify.annotations.Nullable;

/**
 * The steps of a fresh run on a recording's inputs: one for each recorded step with an input or a
 * signal, and one at exactly each time that today's periods and throttles run out.
 */
final class RetimedSteps implements StepSource {
  private final Recording recording;
  private final RecordedSteps recorded;
  private @Nullable Step nextWithInput;
  private boolean allRead;

  RetimedSteps(Recording recording, RecordedSteps recorded) {
    this.recording = recording;
    this.recorded = recorded;
  }

  @Override
  public long originNs() {
    return recorded.originNs();
  }

  @Override
  public @Nullable Step next(Scheduler scheduler) {
    long dueNs = scheduler.nextDueNs();
    while (nextWithInput == null && !allRead) {
      long fromNs = recorded.clockNs();
      Step step = recorded.read();
      allRead = step == null;
      long toNs = step == null ? endNs() : step.clockNs();
      if (dueNs < toNs) {
        InputSteps.requireShortGap(recording, fromNs, toNs);
      }
      if (step != null && !(step.inputs().isEmpty() && step.signalled().isEmpty())) {
        nextWithInput = step;
      }
    }
    Step step = nextWithInput;
    if (step != null && step.clockNs() <= dueNs) {
      nextWithInput = null;
      return step;
    }
    return step != null || dueNs <= endNs() ? Step.at(dueNs) : null;
  }

  @Override
  public long endNs() {
    return recorded.endNs();
  }

  @Override
  public void close() {
    recorded.close();
  }
}

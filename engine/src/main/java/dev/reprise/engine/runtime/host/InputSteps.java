package dev.reprise.engine.runtime.host;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.engine.runtime.scheduler.Scheduler;
import dev.reprise.engine.runtime.scheduler.Step;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Steps on a foreign recording's clock: one for each time at which it has a frame that the graph
 * reads, and one for each deadline in between.
 */
final class InputSteps implements StepSource {
  /**
   * A longer gap is taken for a jump of the clock. Periodic nodes would need a huge number of steps
   * to cross it.
   */
  private static final Duration LONGEST_GAP = Duration.ofHours(24);

  private final Recording recording;
  private final FrameCursor frames;
  private final RunChannels channels;
  private final Wakeups wakeups;
  private final long originNs;
  private final long durationNs;
  private @Nullable Frame head;
  private long previousNs;
  private boolean cutShort;

  InputSteps(Recording recording, RunChannels channels, long durationNs, Wakeups wakeups) {
    this.recording = recording;
    this.channels = channels;
    this.durationNs = durationNs;
    this.wakeups = wakeups;
    frames = recording.readAll(FrameOrder.LOG_TIME);
    advance();
    originNs = head == null ? 0 : head.logTimeNs();
    previousNs = originNs;
  }

  @Override
  public long originNs() {
    return originNs;
  }

  @Override
  public @Nullable Step next(Scheduler scheduler) {
    long dueNs = scheduler.nextDueNs();
    while (head != null) {
      long headNs = head.logTimeNs();
      long clockNs = Math.min(dueNs, headNs);
      if (clockNs - originNs > durationNs) {
        cutShort = true;
        // Damage anywhere in the input must still be found.
        while (head != null) {
          advance();
        }
        return null;
      }
      if (dueNs < headNs) {
        requireShortGap(recording, previousNs, headNs);
      }
      List<Frame> inputs = takeAt(clockNs);
      if (!inputs.isEmpty() || clockNs == dueNs) {
        return new Step(clockNs, inputs, wakeups.takeSignals(), Map.of());
      }
    }
    return null;
  }

  @Override
  public long endNs() {
    return cutShort ? originNs + durationNs : previousNs;
  }

  /** Throws if a node is due within a gap in the input that is longer than {@link #LONGEST_GAP}. */
  static void requireShortGap(Recording recording, long fromNs, long toNs) {
    if (toNs - fromNs > LONGEST_GAP.toNanos()) {
      throw RepriseException.refused(
          "%s jumps from log time %d to %d, and the graph's periodic nodes would have to fire all through that gap. Cut the recording to one side of it"
              .formatted(recording.path(), fromNs, toNs));
    }
  }

  @Override
  public void close() {
    frames.close();
  }

  private List<Frame> takeAt(long clockNs) {
    List<Frame> inputs = new ArrayList<>();
    while (head != null && head.logTimeNs() == clockNs) {
      previousNs = clockNs;
      channels.adopt(head).ifPresent(inputs::add);
      advance();
    }
    return inputs;
  }

  private void advance() {
    do {
      head = frames.next();
    } while (head != null && Reserved.isReserved(head.channel()));
    if (head != null && (head.logTimeNs() < previousNs || head.logTimeNs() == Scheduler.NEVER)) {
      throw RepriseException.refused(
          "%s has a frame of %s at log time %s, which is out of order or beyond the graph clock's range"
              .formatted(
                  recording.path(),
                  head.channel().topic(),
                  Long.toUnsignedString(head.logTimeNs())));
    }
  }
}

package dev.reprise.engine.live.flashback;

import dev.reprise.engine.recording.trace.Checkpoint;
import dev.reprise.mcap.container.Frame;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The latest steps of a run, from a checkpoint on: enough to cover the time span, or as many as fit
 * in memory.
 */
final class CaptureBuffer implements AutoCloseable {
  private final long spanNs;
  private final long budgetBytes;
  private final Deque<CapturedSteps> stretches = new ArrayDeque<>();

  CaptureBuffer(long spanNs, long budgetBytes) {
    this.spanNs = spanNs;
    this.budgetBytes = budgetBytes;
  }

  void add(Frame frame) {
    stretches.getLast().add(frame);
  }

  /**
   * @param beforeLosing called before the budget, and not the span, pushes anything out
   */
  void begin(Checkpoint checkpoint, Runnable beforeLosing) {
    for (Checkpoint second = secondStart(); second != null; second = secondStart()) {
      boolean isCovered = checkpoint.clockNs() - second.clockNs() >= spanNs;
      if (!isCovered
          && sizeBytes() + checkpoint.sizeBytes() + budgetBytes / Flashback.PARTS <= budgetBytes) {
        break;
      }
      if (!isCovered) {
        beforeLosing.run();
      }
      do {
        stretches.removeFirst().release();
      } while (stretches.getFirst().start() == null);
    }
    stretches.add(
        new CapturedSteps(
            checkpoint, stretches.isEmpty() ? 0 : stretches.getLast().frameBytes() * 9 / 8));
  }

  /** The buffered steps. The caller must release each. */
  List<CapturedSteps> snapshot() {
    List<CapturedSteps> held = List.copyOf(stretches);
    held.forEach(CapturedSteps::hold);
    stretches.add(new CapturedSteps(null, 0));
    return held;
  }

  boolean isEmpty() {
    return stretches.isEmpty();
  }

  long sizeBytes() {
    return stretches.stream()
        .mapToLong(
            stretch ->
                stretch.frameBytes() + (stretch.start() == null ? 0 : stretch.start().sizeBytes()))
        .sum();
  }

  @Override
  public void close() {
    stretches.forEach(CapturedSteps::release);
    stretches.clear();
  }

  private @Nullable Checkpoint secondStart() {
    return stretches.stream()
        .skip(1)
        .flatMap(stretch -> Stream.ofNullable(stretch.start()))
        .findFirst()
        .orElse(null);
  }
}

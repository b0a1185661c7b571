package dev.reprise.engine.compare.pair;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Frames that wait for a partner, oldest first. It holds any number in bounded memory. */
final class FrameQueue implements AutoCloseable {
  private static final int OVERHEAD_BYTES = 200;

  private final QueueBudget budget;
  private final Deque<NumberedFrame> oldest = new ArrayDeque<>();
  private @Nullable SpillFile newest;

  FrameQueue(QueueBudget budget) {
    this.budget = budget;
  }

  long size() {
    return oldest.size() + (newest == null ? 0 : newest.size());
  }

  boolean isEmpty() {
    return size() == 0;
  }

  /** Copies the frame. */
  void add(NumberedFrame frame) {
    if ((newest == null || newest.size() == 0) && budget.hasRoomFor(cost(frame))) {
      hold(new NumberedFrame(frame.frame().copy(), frame.ref(), frame.keyNs()));
      return;
    }
    if (newest == null) {
      newest = new SpillFile();
    }
    newest.append(frame);
  }

  NumberedFrame remove() {
    if (oldest.isEmpty()) {
      return requireNonNull(newest).take();
    }
    NumberedFrame frame = oldest.removeFirst();
    budget.giveBack(cost(frame));
    return frame;
  }

  @Override
  public void close() {
    if (newest != null) {
      newest.close();
    }
  }

  private void hold(NumberedFrame frame) {
    budget.take(cost(frame));
    oldest.addLast(frame);
  }

  private static long cost(NumberedFrame frame) {
    return frame.frame().data().byteSize() + OVERHEAD_BYTES;
  }
}

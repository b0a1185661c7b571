package dev.reprise.engine.compare.pair;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Frames that wait for a partner, oldest first. It holds any number in bounded memory. */
final class FrameQueue implements AutoCloseable {
  private static final int OVERHEAD_BYTES = 200;

  private final QueueBudget budget;
  private final Deque<Numbered> oldest = new ArrayDeque<>();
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
  void add(Numbered frame) {
    if ((newest == null || newest.size() == 0) && budget.hasRoomFor(cost(frame))) {
      hold(new Numbered(frame.frame().copy(), frame.ref(), frame.keyNs()));
      return;
    }
    if (newest == null) {
      newest = new SpillFile();
    }
    newest.append(frame);
  }

  Numbered remove() {
    if (oldest.isEmpty()) {
      return requireNonNull(newest).take();
    }
    Numbered frame = oldest.removeFirst();
    budget.giveBack(cost(frame));
    return frame;
  }

  @Override
  public void close() {
    if (newest != null) {
      newest.close();
    }
  }

  private void hold(Numbered frame) {
    budget.take(cost(frame));
    oldest.addLast(frame);
  }

  private static long cost(Numbered frame) {
    return frame.frame().data().byteSize() + OVERHEAD_BYTES;
  }
}

package dev.reprise.engine.compare;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.verdict.ScheduleDivergence;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Pairs the fires of two runs by position, and keeps the first difference with its context. */
final class ScheduleComparison {
  private static final int CONTEXT_ROWS = 2;

  private final Fires recorded = new Fires();
  private final Fires replayed = new Fires();
  private final Deque<ScheduleDivergence.Row> before = new ArrayDeque<>();
  private long matched;
  private boolean diverged;

  private static final class Fires {
    final Deque<ScheduleDivergence.Fire> unmatched = new ArrayDeque<>();
    long count;
  }

  void beginStep(Side side, long step) {

    // A fire that the other run has gone past can never be matched, so nothing need queue behind
    // it.
    Fires other = side == Side.BASELINE ? replayed : recorded;
    diverged |= !other.unmatched.isEmpty() && other.unmatched.getFirst().step() < step;
  }

  void fire(Side side, ScheduleDivergence.Fire fire) {
    Fires fires = of(side);
    fires.count++;
    if (!diverged || fires.unmatched.size() <= CONTEXT_ROWS) {
      fires.unmatched.addLast(fire);
    }
    while (!diverged && !recorded.unmatched.isEmpty() && !replayed.unmatched.isEmpty()) {
      diverged = !recorded.unmatched.getFirst().equals(replayed.unmatched.getFirst());
      if (!diverged) {
        before.addLast(
            new ScheduleDivergence.Row(
                matched++, recorded.unmatched.removeFirst(), replayed.unmatched.removeFirst()));
        if (before.size() > CONTEXT_ROWS) {
          before.removeFirst();
        }
      }
    }
  }

  /**
   * @param cutStep the step in which the candidate was cut short; it owes no fire from there on
   */
  @Nullable ScheduleDivergence result(long cutStep) {
    boolean owesNothing =
        recorded.unmatched.isEmpty() || recorded.unmatched.getFirst().step() >= cutStep;
    if (replayed.unmatched.isEmpty() && owesNothing) {
      return null;
    }
    List<ScheduleDivergence.Row> rows = new ArrayList<>(before);
    for (int i = 0;
        i <= CONTEXT_ROWS && !(recorded.unmatched.isEmpty() && replayed.unmatched.isEmpty());
        i++) {
      rows.add(
          new ScheduleDivergence.Row(
              matched + i, recorded.unmatched.pollFirst(), replayed.unmatched.pollFirst()));
    }
    return new ScheduleDivergence(rows.get(before.size()), rows, recorded.count, replayed.count);
  }

  private Fires of(Side side) {
    return side == Side.BASELINE ? recorded : replayed;
  }
}

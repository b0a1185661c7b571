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

  private final Fires baseline = new Fires();
  private final Fires candidate = new Fires();
  private final Deque<ScheduleDivergence.Row> before = new ArrayDeque<>();
  private long matched;
  private boolean diverged;

  private static final class Fires {
    final Deque<ScheduleDivergence.Fire> unmatched = new ArrayDeque<>();
    long count;
  }

  void beginStep(Side side, long step) {

    // A fire that the other run has already passed can never be matched, so later fires need not be
    // queued.
    Fires other = side == Side.BASELINE ? candidate : baseline;
    diverged |= !other.unmatched.isEmpty() && other.unmatched.getFirst().step() < step;
  }

  void fire(Side side, ScheduleDivergence.Fire fire) {
    Fires fires = of(side);
    fires.count++;
    if (!diverged || fires.unmatched.size() <= CONTEXT_ROWS) {
      fires.unmatched.addLast(fire);
    }
    while (!diverged && !baseline.unmatched.isEmpty() && !candidate.unmatched.isEmpty()) {
      diverged = !baseline.unmatched.getFirst().equals(candidate.unmatched.getFirst());
      if (!diverged) {
        before.addLast(
            new ScheduleDivergence.Row(
                matched++, baseline.unmatched.removeFirst(), candidate.unmatched.removeFirst()));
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
        baseline.unmatched.isEmpty() || baseline.unmatched.getFirst().step() >= cutStep;
    if (candidate.unmatched.isEmpty() && owesNothing) {
      return null;
    }
    List<ScheduleDivergence.Row> rows = new ArrayList<>(before);
    for (int i = 0;
        i <= CONTEXT_ROWS && !(baseline.unmatched.isEmpty() && candidate.unmatched.isEmpty());
        i++) {
      rows.add(
          new ScheduleDivergence.Row(
              matched + i, baseline.unmatched.pollFirst(), candidate.unmatched.pollFirst()));
    }
    return new ScheduleDivergence(rows.get(before.size()), rows, baseline.count, candidate.count);
  }

  private Fires of(Side side) {
    return side == Side.BASELINE ? baseline : candidate;
  }
}

package dev.reprise.engine.compare.requirement;

import dev.reprise.engine.compare.requirement.RequirementResult.Status;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.OptionalLong;

/**
 * Follows "always (when implies eventually then)". It takes constant time for a sample on average,
 * and keeps only the samples of one deadline's length.
 */
final class ResponseMonitor extends RequirementMonitor {
  private record Sample(long timeNs, double margin) {}

  private final Requirement.Response response;

  /**
   * The moments whose deadline is still open, each with the margin by which it does not trigger.
   */
  private final Deque<Sample> open = new ArrayDeque<>();

  /** The margins of {@code then} since the first of those, without any that a later one exceeds. */
  private final Deque<Sample> best = new ArrayDeque<>();

  private OptionalLong awaitedSinceNs = OptionalLong.empty();
  private boolean answered;
  private boolean whenKnown;

  ResponseMonitor(Requirement.Response response) {
    super(response);
    this.response = response;
  }

  @Override
  public void sample(long timeNs, Map<String, Double> signals) {
    closeDeadlinesUpTo(timeNs - 1);
    whenKnown = whenKnown || response.when().signals().allMatch(signals::containsKey);
    Condition.Truth when = response.when().truth(signals, Condition.Truth.FALSE);
    Condition.Truth then = response.then().truth(signals, Condition.Truth.FALSE);
    if (when.holds() && awaitedSinceNs.isEmpty()) {
      awaitedSinceNs = OptionalLong.of(timeNs);
    }
    if (then.holds() && awaitedSinceNs.isPresent()) {
      answered = true;
      awaitedSinceNs = OptionalLong.empty();
    }
    open.add(new Sample(timeNs, 0 - when.margin()));
    while (!best.isEmpty() && best.getLast().margin() <= then.margin()) {
      best.removeLast();
    }
    best.add(new Sample(timeNs, then.margin()));
  }

  @Override
  Status end(long endNs) {
    closeDeadlinesUpTo(endNs);
    if (answered) {
      return Status.HELD;
    }
    if (awaitedSinceNs.isPresent()) {
      return Status.UNDECIDED;
    }
    return whenKnown ? Status.NEVER_TRIGGERED : Status.NO_DATA;
  }

  @Override
  OptionalLong undecidedFromNs() {
    return awaitedSinceNs;
  }

  private void closeDeadlinesUpTo(long timeNs) {
    if (awaitedSinceNs.isPresent() && timeNs - awaitedSinceNs.getAsLong() >= response.withinNs()) {
      broke(awaitedSinceNs.getAsLong());
      awaitedSinceNs = OptionalLong.empty();
    }
    while (!open.isEmpty() && timeNs - open.getFirst().timeNs() >= response.withinNs()) {
      Sample moment = open.removeFirst();
      while (best.getFirst().timeNs() < moment.timeNs()) {
        best.removeFirst();
      }
      measured(moment.timeNs(), Math.max(moment.margin(), best.getFirst().margin()));
    }
  }
}

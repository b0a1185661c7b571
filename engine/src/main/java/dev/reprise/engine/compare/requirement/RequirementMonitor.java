package dev.reprise.engine.compare.requirement;

import dev.reprise.engine.compare.requirement.RequirementResult.Status;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** Follows one requirement through a run. Times count from the run's start, and never decrease. */
public abstract sealed class RequirementMonitor
    permits RequirementMonitor.OfAlways, RequirementMonitor.OfGaps, ResponseMonitor {
  private final Requirement requirement;
  private double leastMargin = Double.POSITIVE_INFINITY;
  private long leastMarginAtNs;
  private OptionalLong brokenAtNs = OptionalLong.empty();

  RequirementMonitor(Requirement requirement) {
    this.requirement = requirement;
  }

  public static RequirementMonitor of(Requirement requirement) {
    return switch (requirement) {
      case Requirement.Always always -> new OfAlways(always);
      case Requirement.Response response -> new ResponseMonitor(response);
      case Requirement.MaxGap gap -> new OfGaps(gap);
    };
  }

  /**
   * One of its topics had a frame.
   *
   * @param signals the latest value of each signal that has had one
   */
  public abstract void sample(long timeNs, Map<String, Double> signals);

  public final RequirementResult finish(long endNs, List<String> topics) {
    Status unlessBroken = end(endNs);
    return new RequirementResult(
        requirement,
        topics,
        brokenAtNs.isPresent() ? Status.BROKEN : unlessBroken,
        brokenAtNs.orElse(leastMarginAtNs),
        leastMargin,
        undecidedFromNs());
  }

  /** Judges what is still open, and returns the status that applies if nothing broke. */
  abstract Status end(long endNs);

  OptionalLong undecidedFromNs() {
    return OptionalLong.empty();
  }

  final void measured(long timeNs, double margin) {
    if (margin < leastMargin) {
      leastMargin = margin;
      leastMarginAtNs = timeNs;
    }
  }

  final void broke(long timeNs) {
    if (brokenAtNs.isEmpty()) {
      brokenAtNs = OptionalLong.of(timeNs);
    }
  }

  static final class OfAlways extends RequirementMonitor {
    private final Requirement.Always always;
    private boolean allKnown;

    OfAlways(Requirement.Always always) {
      super(always);
      this.always = always;
    }

    @Override
    public void sample(long timeNs, Map<String, Double> signals) {
      allKnown = allKnown || always.condition().signals().allMatch(signals::containsKey);
      Condition.Truth truth = always.condition().truth(signals, Condition.Truth.TRUE);
      measured(timeNs, truth.margin());
      if (!truth.holds()) {
        broke(timeNs);
      }
    }

    @Override
    Status end(long endNs) {
      return allKnown ? Status.HELD : Status.NO_DATA;
    }
  }

  static final class OfGaps extends RequirementMonitor {
    private static final double NS_PER_SECOND = 1e9;

    private final long longestNs;
    private long latestNs;
    private boolean anyFrame;

    OfGaps(Requirement.MaxGap gap) {
      super(gap);
      longestNs = gap.gapNs();
    }

    @Override
    public void sample(long timeNs, Map<String, Double> signals) {
      anyFrame = true;
      silentUntil(timeNs);
    }

    @Override
    Status end(long endNs) {
      silentUntil(endNs);
      return anyFrame ? Status.HELD : Status.NO_DATA;
    }

    private void silentUntil(long timeNs) {
      long spareNs = longestNs - (timeNs - latestNs);
      measured(latestNs, (double) spareNs / NS_PER_SECOND);
      if (spareNs < 0) {
        broke(latestNs);
      }
      latestNs = timeNs;
    }
  }
}

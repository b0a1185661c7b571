package dev.reprise.engine.compare.requirement;

import java.util.List;
import java.util.OptionalLong;

/**
 * What one run made of one requirement. Times count from the run's first frame.
 *
 * @param topics those that it reads
 * @param atNs when it first broke; or else where its margin is least
 * @param margin the least over the run, not counting deadlines that the run's end cut short. Minus
 *     infinity where a signal was NaN, and infinity where nothing was measured
 * @param undecidedFromNs since when a {@code then} was still awaited as the run ended
 */
public record RequirementResult(
    Requirement requirement,
    List<String> topics,
    Status status,
    long atNs,
    double margin,
    OptionalLong undecidedFromNs) {
  public enum Status {
    HELD,
    BROKEN,
    /** The run ended before its only deadlines. */
    UNDECIDED,
    /** Its {@code when} never held. */
    NEVER_TRIGGERED,
    /** One of its signals never had a value. */
    NO_DATA;

    public boolean isDecided() {
      return this == HELD || this == BROKEN;
    }
  }
}

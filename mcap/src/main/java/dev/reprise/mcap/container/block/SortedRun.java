package dev.reprise.mcap.container.block;

import dev.reprise.mcap.container.Frame;

/** A cursor over the wanted frames of one block in log-time order: one run of the merge. */
abstract class SortedRun implements Comparable<SortedRun> {
  long logTimeNs;
  long locator;

  /** Moves to the next frame, at first to the first; false when there is none. */
  abstract boolean step();

  abstract Frame frame();

  final boolean precedes(long otherTimeNs, long otherLocator) {
    return logTimeNs == otherTimeNs
        ? locator < otherLocator
        : Long.compareUnsigned(logTimeNs, otherTimeNs) < 0;
  }

  @Override
  public final int compareTo(SortedRun other) {
    int byTime = Long.compareUnsigned(logTimeNs, other.logTimeNs);
    return byTime != 0 ? byTime : Long.compare(locator, other.locator);
  }
}

package dev.reprise.engine.check.cut;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.mcap.container.Recording;

/**
 * A range of log times, which includes its start and not its end. Log times have no sign.
 *
 * @param originNs when the recording starts
 */
record TimeRange(long originNs, long startOffsetNs, long durationNs) {
  long startNs() {
    return originNs + startOffsetNs;
  }

  /** The greatest long where the range has no end. */
  long endOffsetNs() {
    return startOffsetNs + Math.min(durationNs, Long.MAX_VALUE - startOffsetNs);
  }

  boolean startsAfter(long timeNs) {
    return Long.compareUnsigned(timeNs, startNs()) < 0;
  }

  boolean endsBy(long timeNs) {
    return endOffsetNs() != Long.MAX_VALUE
        && !startsAfter(timeNs)
        && Long.compareUnsigned(timeNs - startNs(), durationNs) >= 0;
  }

  RepriseException isEmptyIn(Recording recording) {
    return RepriseException.refused(
        recording.path() + " has no frame to keep in that range. Choose a longer or another one");
  }
}

package dev.reprise.engine.recording.index;

import java.util.Objects;
import java.util.function.IntToLongFunction;

/**
 * Things that happened, in time order. Times are never negative in a recording's own index: an
 * unsigned time past the greatest long is placed at the greatest long.
 */
public interface Events {
  int size();

  long timeNs(int index);

  /** The first index in {@code [from, to)} whose time is not earlier, or else {@code to}. */
  default int firstAtOrAfter(long timeNs, int from, int to) {
    int low = from;
    int high = to;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (timeNs(middle) < timeNs) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  default int firstAtOrAfter(long timeNs) {
    return firstAtOrAfter(timeNs, 0, size());
  }

  default int firstAfter(long timeNs) {
    return timeNs == Long.MAX_VALUE ? size() : firstAtOrAfter(timeNs + 1);
  }

  /** The closest event, or -1 if there is none at all. */
  default int nearest(long timeNs) {
    int after = firstAtOrAfter(timeNs);
    if (after == size()) {
      return after - 1;
    }
    return after > 0 && timeNs - timeNs(after - 1) < timeNs(after) - timeNs ? after - 1 : after;
  }

  /** The same events on a clock that reads {@code offsetNs} more. */
  default Events shifted(long offsetNs) {
    return offsetNs == 0 ? this : of(size(), index -> timeNs(index) + offsetNs);
  }

  static Events none() {
    return of(0, index -> Objects.checkIndex(index, 0));
  }

  static Events of(int size, IntToLongFunction timesNs) {
    return new Events() {
      @Override
      public int size() {
        return size;
      }

      @Override
      public long timeNs(int index) {
        return timesNs.applyAsLong(index);
      }
    };
  }
}

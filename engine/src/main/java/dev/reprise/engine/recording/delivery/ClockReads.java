package dev.reprise.engine.recording.delivery;

import java.util.Arrays;

/**
 * What a process read from its clocks.
 *
 * @param count of rcl's clocks, by the nodes' own code
 * @param rclSystemTimesNs in order of value, all that rcl's system clock was read as
 * @param osSystemTimesNs the same for reads outside rcl, as by std::chrono
 */
public record ClockReads(long count, long[] rclSystemTimesNs, long[] osSystemTimesNs) {
  public static final ClockReads NONE = new ClockReads(0, new long[0], new long[0]);

  boolean hasSystemTime(long timeNs) {
    return Arrays.binarySearch(rclSystemTimesNs, timeNs) >= 0 || hasOsSystemTime(timeNs);
  }

  /** Python's time.time() is a float, which rounds to a quarter of a microsecond. */
  boolean hasOsSystemTime(long timeNs) {
    int place = Arrays.binarySearch(osSystemTimesNs, timeNs - 1000);
    int next = place < 0 ? -place - 1 : place;
    return next < osSystemTimesNs.length && osSystemTimesNs[next] <= timeNs + 1000;
  }
}

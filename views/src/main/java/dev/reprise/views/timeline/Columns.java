package dev.reprise.views.timeline;

import dev.reprise.engine.recording.index.Events;

/** Sorts events into pixel columns with at most one binary search a column. */
final class Columns {
  private Columns() {}

  /** Column x holds the events from {@code edges[x]} up to {@code edges[x + 1]}. */
  static int[] edges(Events events, TimeAxis axis, int widthPixels) {
    int[] edges = new int[widthPixels + 1];
    edges[0] = events.firstAtOrAfter(axis.timeAt(0));
    edges[widthPixels] = events.firstAtOrAfter(axis.timeAt(widthPixels), edges[0], events.size());
    fill(edges, 0, widthPixels, events, axis);
    return edges;
  }

  /** Halving lets each search run between two known edges, so empty stretches cost nothing. */
  private static void fill(int[] edges, int left, int right, Events events, TimeAxis axis) {
    if (right - left > 1) {
      int middle = (left + right) >>> 1;
      edges[middle] =
          search(
              events,
              axis.timeAt(middle),
              edges[left],
              edges[right],
              (middle - left) / (double) (right - left));
      fill(edges, left, middle, events, axis);
      fill(edges, middle, right, events, axis);
    }
  }

  /** Gallops out from where a steady rate would put the edge, which saves most cache misses. */
  private static int search(Events events, long timeNs, int from, int to, double share) {
    int low = from;
    int high = to;
    long probe = from + (long) ((to - from) * share);
    for (long stride = 1; probe >= low && probe < high; stride *= 2) {
      if (events.timeNs((int) probe) < timeNs) {
        low = (int) probe + 1;
        probe += stride;
      } else {
        high = (int) probe;
        probe -= stride;
      }
    }
    return events.firstAtOrAfter(timeNs, low, high);
  }
}

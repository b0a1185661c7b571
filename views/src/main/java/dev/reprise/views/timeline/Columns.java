package dev.reprise.views.timeline;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.recording.index.Events;
import dev.reprise.views.model.Lane;
import dev.reprise.views.model.TopicLane;

/** Sorts events into pixel columns with at most one binary search a column. */
final class Columns {
  /** A lane's shade is smoothed over as many columns, so exact edges within them would not show. */
  private static final int ESTIMATED_COLUMNS = 8;

  /** Whether the events {@code [from, to)} look alike, and leave no column between them empty. */
  @FunctionalInterface
  interface Steady {
    boolean in(int from, int to);
  }

  private Columns() {}

  /** Column x holds the events from {@code edges[x]} up to {@code edges[x + 1]}. */
  static int[] edges(Events events, TimeAxis axis, int widthPixels) {
    return edges(events, axis, widthPixels, (_, _) -> false);
  }

  /**
   * The same for drawing a lane: in a steady stretch, most edges are estimated and not searched.
   */
  static int[] forDrawing(Lane lane, Side side, TimeAxis axis, int widthPixels) {
    Events events = lane.events(side);
    if (lane instanceof TopicLane topic
        && topic.gaps(side).usualPeriodNs() > 0
        && topic.gaps(side).usualPeriodNs() < axis.nsPerPixel()) {
      return edges(
          events,
          axis,
          widthPixels,
          (from, to) ->
              from > 0
                  && to < events.size()
                  && !topic.gapIn(side, from - 1, to)
                  && topic.markIn(side, from, to) == null);
    }
    return edges(events, axis, widthPixels);
  }

  private static int[] edges(Events events, TimeAxis axis, int widthPixels, Steady steady) {
    int[] edges = new int[widthPixels + 1];
    edges[0] = events.firstAtOrAfter(axis.timeAt(0));
    edges[widthPixels] = events.firstAtOrAfter(axis.timeAt(widthPixels), edges[0], events.size());
    fill(edges, 0, widthPixels, events, axis, steady);
    return edges;
  }

  /** Halving lets each search run between two known edges, so empty stretches cost nothing. */
  private static void fill(
      int[] edges, int left, int right, Events events, TimeAxis axis, Steady steady) {
    int count = edges[right] - edges[left];
    if (count == 0
        || (right - left > 1
            && right - left <= ESTIMATED_COLUMNS
            && steady.in(edges[left], edges[right]))) {
      for (int x = left + 1; x < right; x++) {
        edges[x] = edges[left] + (int) ((long) count * (x - left) / (right - left));
      }
    } else if (right - left > 1) {
      int middle = (left + right) >>> 1;
      edges[middle] =
          search(
              events,
              axis.timeAt(middle),
              edges[left],
              edges[right],
              (middle - left) / (double) (right - left));
      fill(edges, left, middle, events, axis, steady);
      fill(edges, middle, right, events, axis, steady);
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

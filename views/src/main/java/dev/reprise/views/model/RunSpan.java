package dev.reprise.views.model;

import dev.reprise.engine.recording.index.Events;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The times that the whole run covers. */
public record RunSpan(long startNs, long endNs) {
  private static final long MINUTE_NS = TimeUnit.MINUTES.toNanos(1);

  /** Zero for a clock that started with the run, and otherwise the run's start. */
  long originNs() {
    return startNs < TimeUnit.SECONDS.toNanos(1) ? 0 : startNs;
  }

  /** Leaves out frames stamped zero before a clock started, if the run lies far from them. */
  public static RunSpan of(List<Events> all) {
    long startNs = Long.MAX_VALUE;
    long clockedStartNs = Long.MAX_VALUE;
    long endNs = 0;
    for (Events events : all) {
      if (events.size() > 0) {
        startNs = Math.min(startNs, events.timeNs(0));
        endNs = Math.max(endNs, events.timeNs(events.size() - 1));
        int clocked = events.firstAtOrAfter(1);
        if (clocked < events.size()) {
          clockedStartNs = Math.min(clockedStartNs, events.timeNs(clocked));
        }
      }
    }
    boolean farFromZero =
        clockedStartNs <= endNs && clockedStartNs > Math.max(MINUTE_NS, endNs - clockedStartNs);
    return new RunSpan(farFromZero ? clockedStartNs : Math.min(startNs, endNs), endNs);
  }
}

package dev.reprise.engine.candidate.recording;

import dev.reprise.engine.compare.pair.NumberedFrame;
import dev.reprise.engine.compare.pair.Overlap;
import java.util.HashMap;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * Tells the frames at a run's two ends from those in mid-run whose stamps are unset or wrong. Both
 * lie outside the overlap by their stamps, but the latter were logged among frames inside it.
 */
final class RunEnds {
  /** How far latency, or several publishers, may put stamps out of the order of logging. */
  private static final long DISORDER_NS = TimeUnit.SECONDS.toNanos(2);

  private static final long LONGEST_END_NS = TimeUnit.DAYS.toNanos(1);

  private final Overlap overlap;

  // The log times of the frames that are stamped inside the overlap.
  private final LongSummaryStatistics ofRun = new LongSummaryStatistics();
  private final Map<String, LongSummaryStatistics> byTopic = new HashMap<>();

  /**
   * @param shiftNs puts this run's stamps on the overlap's clock
   */
  RunEnds(Source run, Set<String> topics, Overlap overlap, long shiftNs) {
    this.overlap = overlap;
    run.forEachStamp(
        topics,
        (frame, stampNs) -> {
          if (stampNs + shiftNs >= overlap.startNs() && stampNs + shiftNs <= overlap.endNs()) {
            ofRun.accept(frame.logTimeNs());
            byTopic
                .computeIfAbsent(frame.channel().topic(), _ -> new LongSummaryStatistics())
                .accept(frame.logTimeNs());
          }
        });
  }

  /** For a frame that is stamped outside the overlap. */
  boolean holds(NumberedFrame frame) {
    long logTimeNs = frame.frame().logTimeNs();
    if (logTimeNs < ofRun.getMin() || logTimeNs > ofRun.getMax()) {
      return true;
    }
    LongSummaryStatistics ofTopic =
        byTopic.getOrDefault(frame.frame().channel().topic(), new LongSummaryStatistics());
    if (frame.keyNs() < overlap.startNs()) {
      boolean nearEdge = frame.keyNs() != 0 && overlap.startNs() - frame.keyNs() <= DISORDER_NS;
      return logTimeNs - ofRun.getMin() <= DISORDER_NS
          && (nearEdge || logTimeNs <= ofTopic.getMin());
    }
    // A slow topic logs frames of the overlap long after the others have left it.
    long beyondNs = frame.keyNs() - overlap.endNs();
    return ofRun.getMax() - logTimeNs <= DISORDER_NS
        ? beyondNs <= DISORDER_NS || logTimeNs >= ofTopic.getMax()
        : beyondNs <= LONGEST_END_NS && logTimeNs >= ofTopic.getMax();
  }
}

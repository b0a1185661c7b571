package dev.reprise.engine.candidate.ros2.launch;

import dev.reprise.engine.candidate.ros2.BagTopics;
import dev.reprise.mcap.container.Recording;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * What a launch is fed, and when. Only running the launch shows what it takes and what it publishes
 * itself, so the plan grows as it runs. If that comes too late, the launch is started again: the
 * run that is kept followed the whole plan from its beginning.
 */
final class FeedPlan {
  private static final long SECOND_NS = TimeUnit.SECONDS.toNanos(1);
  private static final long FIRST_LEAD_NS = 2 * SECOND_NS;

  /** Whatever a launch does later than this is not start-up. */
  private static final long LONGEST_START_UP_NS = 60 * SECOND_NS;

  /** A node may subscribe because of a message, and then no lead is long enough. */
  private static final int MOST_LEADS = 4;

  /** Its message is the reason. */
  static final class StartAgain extends RuntimeException {
    private static final long serialVersionUID = 1;

    StartAgain(String reason) {
      super(reason);
    }
  }

  final Recording bag;
  final BagTopics topics;

  /** Null for a plain bag. */
  final @Nullable LaunchRecord baseline;

  final SortedSet<String> subscribed = new TreeSet<>();
  final SortedSet<String> published = new TreeSet<>();
  final SortedSet<String> publishedFrames = new TreeSet<>();

  private long leadNs = FIRST_LEAD_NS;
  private int leads = 1;

  private FeedPlan(Recording bag, BagTopics topics, @Nullable LaunchRecord baseline) {
    this.bag = bag;
    this.topics = topics;
    this.baseline = baseline;
  }

  /**
   * @param chosen names or globs of topics; empty for all
   */
  static FeedPlan ofBag(Recording bag, List<String> chosen) {
    return new FeedPlan(bag, new BagTopics(bag, chosen, _ -> true), null);
  }

  /** The inputs that a baseline stores, at their times. */
  static FeedPlan ofBaseline(Recording recording, LaunchRecord baseline) {
    FeedPlan plan =
        new FeedPlan(recording, new BagTopics(recording, List.of(), Journal::isFromBag), baseline);
    plan.subscribed.addAll(plan.topics.names());
    return plan;
  }

  /** Added to the bag's times where the lead would otherwise begin before time 0. */
  long shiftNs() {
    return baseline == null ? Math.max(0, leadNs - bag.info().startNs()) : 0;
  }

  long originNs() {
    return baseline == null ? inputStartNs() - leadNs : baseline.originNs();
  }

  long inputStartNs() {
    return baseline == null ? bag.info().startNs() + shiftNs() : baseline.inputStartNs();
  }

  long endNs() {
    return baseline == null ? bag.info().endNs() + shiftNs() : baseline.endNs();
  }

  boolean feeds(String topic) {
    return subscribed.contains(topic) && !published.contains(topic);
  }

  /** Of the original bag. */
  Set<String> bagTopics() {
    return baseline == null ? topics.names() : baseline.bagTopics();
  }

  SortedMap<String, String> bagTypes() {
    SortedMap<String, String> types = topics.types();
    types.putAll(baseline == null ? Map.of() : baseline.bagTypes());
    return types;
  }

  /**
   * If a step of start-up comes close to the bag or after it, this makes more room and returns
   * true.
   */
  boolean extendLead(long nowNs) {
    long sinceStartNs = nowNs - originNs();
    if (baseline != null
        || leads == MOST_LEADS
        || sinceStartNs < leadNs / 2
        || sinceStartNs > LONGEST_START_UP_NS) {
      return false;
    }
    leads++;
    leadNs = (2 * sinceStartNs / SECOND_NS + 2) * SECOND_NS;
    return true;
  }
}

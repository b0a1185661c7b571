package dev.reprise.engine.candidate.ros2.launch;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.candidate.ros2.BagTopics;
import dev.reprise.engine.recording.delivery.Entity;
import dev.reprise.engine.recording.delivery.Qos;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.encoding.value.DecodeException;
import java.util.HashSet;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Gives one run of a launch the bag's messages, and a /clock if nothing else has one. */
final class Feed implements AutoCloseable {
  private static final Qos ANY = new Qos(true, true);

  private final FeedPlan plan;
  private final Router router;
  private final Journal journal;
  private final RunControl control;
  private final Set<String> fedTopics = new HashSet<>();
  private final Set<String> fedFrames = new HashSet<>();

  /** The child frames that were taken out of the bag's transforms. */
  final SortedSet<String> withheldFrames = new TreeSet<>();

  private @Nullable FrameCursor frames;
  private @Nullable Frame next;
  private long tickedNs = -1;
  private boolean isAfterTick;

  Feed(FeedPlan plan, Router router, Journal journal, RunControl control) {
    this.plan = plan;
    this.router = router;
    this.journal = journal;
    this.control = control;
  }

  /** The greatest long once there is nothing more. */
  long nextNs(long nowNs) {
    long frameNs = nextFrameNs();
    if (!ticks()) {
      return frameNs;
    }
    long fromNs = Math.max(nowNs, tickedNs + 1);
    return Math.min(
        frameNs, fromNs + Math.floorMod(plan.originNs() - fromNs, BagTopics.CLOCK_PERIOD_NS));
  }

  /**
   * Whether a message is due that may overtake what processes are doing. None overtakes the clock.
   */
  boolean canRace(long nowNs) {
    return !isAfterTick && !ticks() && nextFrameNs() == nowNs;
  }

  /** Call it at {@link #nextNs}. */
  void deliver(long nowNs) {
    isAfterTick = ticks() && tickedNs < nowNs;
    if (isAfterTick) {
      tickedNs = nowNs;
      router.publishFromBag(
          Entity.CLOCK,
          ANY,
          new Router.Message(Journal.UNRECORDED, nowNs, 0, new byte[0], BagTopics.clockAt(nowNs)));
      return;
    }
    if (frames == null) {
      frames =
          plan.bag.read(
              FrameOrder.LOG_TIME,
              channel ->
                  plan.topics.of(channel).filter(topic -> plan.feeds(topic.name())).isPresent());
    } else {
      publish(requireNonNull(next), nowNs);
    }
    next = frames.next();
    BagTopics.refuseLongGap(
        plan.bag,
        nowNs - plan.shiftNs(),
        next == null ? plan.endNs() - plan.shiftNs() : next.logTimeNs());
    control.progress(
        (double) (nowNs - plan.originNs()) / (double) (plan.endNs() - plan.originNs()));
  }

  void opened(Endpoint endpoint, long nowNs) {
    String topic = endpoint.topic;
    if (!plan.topics.names().contains(topic) || !endpoint.isRecorded()) {
      return;
    }
    if (endpoint.role == Entity.Role.SUBSCRIPTION && !plan.published.contains(topic)) {
      boolean hasMissed = plan.subscribed.add(topic) && frames != null;
      if (plan.extendLead(nowNs) || hasMissed) {
        throw new FeedPlan.StartAgain(endpoint.node.id() + " subscribes to " + topic + " late");
      }
    } else if (endpoint.role == Entity.Role.PUBLISHER
        && !endpoint.output.type().equals(Transforms.TYPE_NAME)) {
      if (plan.published.add(topic) && fedTopics.contains(topic)) {
        throw new FeedPlan.StartAgain(
            endpoint.node.id() + " publishes " + topic + ", which the bag has too");
      }
    }
  }

  void sent(Endpoint sender, byte[] message, long nowNs) {
    if (sender.output.type().equals(Transforms.TYPE_NAME)) {
      for (String child : Transforms.childFrames(message)) {
        if (plan.publishedFrames.add(child) && fedFrames.contains(child)) {
          throw new FeedPlan.StartAgain(
              sender.node.id()
                  + " publishes the transform to "
                  + child
                  + ", which the bag has too");
        }
      }
    } else if (sender.output.type().equals("lifecycle_msgs/msg/TransitionEvent")
        && plan.extendLead(nowNs)) {
      throw new FeedPlan.StartAgain(sender.node.id() + " changes its lifecycle state late");
    }
  }

  @Override
  public void close() {
    if (frames != null) {
      frames.close();
    }
  }

  private long nextFrameNs() {
    if (frames == null) {
      return plan.inputStartNs();
    }
    return next == null ? Long.MAX_VALUE : next.logTimeNs() + plan.shiftNs();
  }

  private boolean ticks() {
    return !router.find(Entity.Role.SUBSCRIPTION, Entity.CLOCK).isEmpty()
        && router.find(Entity.Role.PUBLISHER, Entity.CLOCK).isEmpty()
        && !plan.bagTopics().contains(Entity.CLOCK);
  }

  private void publish(Frame frame, long nowNs) {
    BagTopics.Topic topic = plan.topics.of(frame.channel()).orElseThrow();
    if (!plan.feeds(topic.name())) {
      return;
    }
    for (Endpoint subscription : router.find(Entity.Role.SUBSCRIPTION, topic.name())) {
      if (!subscription.input.type().equals(topic.type())) {
        throw RepriseException.refused(
            "%s has %s as %s, and %s takes it as %s"
                .formatted(
                    plan.bag.path(),
                    topic.name(),
                    topic.type(),
                    subscription.node.id(),
                    subscription.input.type()));
      }
    }
    byte[] message;
    try {
      message = topic.toCdr().apply(frame);
      message =
          topic.type().equals(Transforms.TYPE_NAME)
              ? Transforms.keeping(this::feedsFrame, message)
              : message;
    } catch (DecodeException | IllegalArgumentException invalid) {
      throw BagTopics.cannotFeed(plan.bag, invalid);
    }
    if (message != null) {
      fedTopics.add(topic.name());
      long serial = journal.input(topic, nowNs, message);
      // A bag seldom says all that its publishers offered. A baseline also knows what was asked of
      // them.
      router.publishFromBag(
          topic.name(),
          plan.baseline == null ? ANY : plan.baseline.offered(topic.name()),
          new Router.Message(serial, nowNs, 0, new byte[0], message));
    }
  }

  private boolean feedsFrame(String child) {
    boolean isFed = !plan.publishedFrames.contains(child);
    (isFed ? fedFrames : withheldFrames).add(child);
    return isFed;
  }
}

package dev.reprise.views.graph;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.recording.index.FrameIndex;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.FrameLink;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.Lane;
import dev.reprise.views.model.Mark;
import dev.reprise.views.model.NodeLane;
import dev.reprise.views.model.TopicLane;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Joins frames to the fires that wrote and read them. It is valid as long as the lanes are. */
final class Lineage {

  /**
   * @param how why the link before it led here
   */
  record Link(EventRef frame, String how) {}

  /** From a frame upstream, and what the last link is. */
  record Chain(List<Link> links, String conclusion) {
    static final Chain NONE = new Chain(List.of(), "");
  }

  private final Inspection inspection;
  private final Map<String, TopicLane> topics = new HashMap<>();
  private final Map<String, NodeLane> nodes = new HashMap<>();

  Lineage(Inspection inspection) {
    this.inspection = inspection;
    for (Lane lane : inspection.lanes()) {
      switch (lane) {
        case TopicLane topic -> topics.put(topic.name(), topic);
        case NodeLane node -> nodes.put(node.name(), node);
      }
    }
  }

  @Nullable TopicLane topic(String name) {
    return topics.get(name);
  }

  @Nullable NodeLane node(String id) {
    return nodes.get(id);
  }

  /** Without steps, a verdict calls every difference a cause. */
  boolean knowsCauses() {
    Verdict verdict = inspection.verdict();
    return verdict != null && verdict.stepsReplayed() > 0;
  }

  /** A pair's mark is on its baseline frame. */
  static @Nullable Mark mark(EventRef event) {
    return onBaseline(event).mark();
  }

  static boolean fails(EventRef event) {
    return onBaseline(event).fails();
  }

  /** The fire that wrote a frame, if that is known; for a fire, itself. */
  @Nullable EventRef fire(EventRef event) {
    return FrameLink.fireOf(inspection, event);
  }

  List<FrameLink> reads(EventRef fire) {
    return FrameLink.of(inspection, fire).stream().filter(link -> !link.written()).toList();
  }

  List<FrameLink> writes(EventRef fire) {
    return FrameLink.of(inspection, fire).stream().filter(FrameLink::written).toList();
  }

  static long step(EventRef fire) {
    return requireNonNull(((NodeLane) fire.lane()).fires(fire.side())).step(fire.index());
  }

  Chain walk(EventRef start) {
    List<Link> links = new ArrayList<>(List.of(new Link(start, "")));
    while (true) {
      EventRef frame = links.getLast().frame();
      EventRef fire = fire(frame);
      if (fire == null) {
        return new Chain(
            links,
            "The recording does not say which fire wrote "
                + frame.lane().name()
                + ", so the search ends there.");
      }
      if (knowsCauses() && !isDownstream(frame, fire)) {
        return new Chain(
            links,
            "The cause is in " + fire.lane().name() + ": no input of it had failed until then.");
      }
      Link next = upstream(fire);
      if (next != null && passes(links, next.frame().lane())) {
        // Feedback would lead through every earlier frame.
        EventRef first = firstDivergence(next.frame().lane());
        next = first == null ? null : new Link(first, "where this loop first diverged");
      }
      if (next == null || links.stream().map(Link::frame).toList().contains(next.frame())) {
        return new Chain(
            links,
            fire.lane().name()
                + (knowsCauses()
                    ? " had received diverged input, but the trace leads no further."
                    : " is as far as the trace leads."));
      }
      links.add(next);
    }
  }

  private static boolean passes(List<Link> links, Lane lane) {
    return links.stream().anyMatch(link -> link.frame().lane().isSameAs(lane));
  }

  /** As the verdict has it. A missing or extra frame's mark does not say. */
  private static boolean isDownstream(EventRef frame, EventRef fire) {
    Mark mark = mark(frame);
    return mark == Mark.DOWNSTREAM
        || (mark != Mark.CAUSE
            && frame.lane() instanceof TopicLane topic
            && topic.result() != null
            && step(fire) >= topic.result().downstreamFromStep());
  }

  /** A diverged frame that the fire read; failing that, the node may remember an earlier one. */
  private @Nullable Link upstream(EventRef fire) {
    String node = fire.lane().name();
    return reads(fire).stream()
        .filter(read -> fails(read.frame()))
        .min(Comparator.comparingLong(read -> read.frame().timeNs()))
        .map(read -> new Link(onBaseline(read.frame()), "read by " + node))
        .or(
            () ->
                index(fire.side()).graph().flatMap(graph -> graph.node(node)).stream()
                    .flatMap(wired -> wired.inputs().stream())
                    .flatMap(input -> Stream.ofNullable(lane(fire.side(), input.topic())))
                    .flatMap(lane -> Stream.ofNullable(firstDivergence(lane)))
                    .filter(first -> first.timeNs() <= fire.timeNs())
                    .min(Comparator.comparingLong(EventRef::timeNs))
                    .map(
                        first ->
                            new Link(first, "an input of " + node + " that had diverged by then")))
        .orElse(null);
  }

  private @Nullable EventRef firstDivergence(Lane lane) {
    return inspection.findings().stream()
        .flatMap(finding -> Stream.ofNullable(finding.event()))
        .filter(event -> event.lane().isSameAs(lane))
        .findFirst()
        .orElse(null);
  }

  private static EventRef onBaseline(EventRef event) {
    EventRef partner =
        event.side() == Side.CANDIDATE && event.lane() instanceof TopicLane topic
            ? EventRef.at(topic, Side.BASELINE, topic.partner(Side.CANDIDATE, event.index()))
            : null;
    return partner == null ? event : partner;
  }

  private @Nullable TopicLane lane(Side side, String ownName) {
    return topics.get(renamed(side).getOrDefault(ownName, ownName));
  }

  private Map<String, String> renamed(Side side) {
    return side == Side.BASELINE
        ? Map.of()
        : requireNonNull(inspection.candidate()).baselineTopics();
  }

  private FrameIndex index(Side side) {
    return requireNonNull(inspection.run(side)).index();
  }
}

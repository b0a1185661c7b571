package dev.reprise.views.scene;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.inspect.scene.Layer;
import dev.reprise.engine.recording.index.FireLinks;
import dev.reprise.views.model.Candidate;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.Lane;
import dev.reprise.views.model.NodeLane;
import dev.reprise.views.model.TopicLane;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * The frames that the scene shows for the selection, in place of their topics' latest.
 *
 * @param frames for each run, by topic
 * @param areInputs whether some were found by following reads upstream
 */
record ChosenFrames(Map<Side, Map<String, Integer>> frames, boolean areInputs) {
  static final ChosenFrames NONE = new ChosenFrames(Map.of(), false);

  /**
   * The selected frame and its partner. For a fire, or a frame with no picture of its own, the
   * frames that were read to make it, and so on upstream.
   */
  static ChosenFrames of(Inspection inspection, Function<String, Optional<Layer>> layers) {
    EventRef event = inspection.selection().event();
    if (event == null) {
      return NONE;
    }
    Map<Side, Map<String, Integer>> frames = new EnumMap<>(Side.class);
    boolean areInputs = false;
    for (Side side : Side.values()) {
      int index = side == event.side() ? event.index() : partner(event, side);
      if (index >= 0 && inspection.run(side) != null) {
        Map<String, Integer> found = upstream(inspection, side, event.lane(), index, layers);
        found.keySet().removeIf(topic -> layers.apply(topic).filter(Layer::isMomentary).isEmpty());
        areInputs |= found.keySet().stream().anyMatch(topic -> !topic.equals(event.lane().name()));
        frames.put(side, found);
      }
    }

    return new ChosenFrames(frames, areInputs);
  }

  Map<String, Integer> of(Side side) {
    return frames.getOrDefault(side, Map.of());
  }

  boolean isEmpty() {
    return frames.values().stream().allMatch(Map::isEmpty);
  }

  private static int partner(EventRef event, Side other) {
    if (event.lane() instanceof TopicLane topic) {
      return topic.partner(event.side(), event.index());
    }
    return event.lane().events(other).nearest(event.timeNs());
  }

  /** Nearest first, and each topic once, which also ends a loop in the graph. */
  private static Map<String, Integer> upstream(
      Inspection inspection,
      Side side,
      Lane lane,
      int index,
      Function<String, Optional<Layer>> layers) {
    FireLinks links = requireNonNull(inspection.run(side)).index().links();
    Candidate candidate = side == Side.CANDIDATE ? inspection.candidate() : null;
    Map<String, String> renamed = candidate == null ? Map.of() : candidate.baselineTopics();
    Deque<FireLinks.Link> open =
        new ArrayDeque<>(
            lane instanceof NodeLane
                ? links.reads(lane.name(), index)
                : List.of(
                    new FireLinks.Link(
                        candidate == null ? lane.name() : candidate.ownTopic(lane.name()),
                        index,
                        "",
                        false)));
    Map<String, Integer> found = new HashMap<>();
    while (!open.isEmpty()) {
      FireLinks.Link frame = open.remove();
      String topic = renamed.getOrDefault(frame.topic(), frame.topic());
      // One distance says little without the scan that it was taken from.
      boolean hasPicture = layers.apply(topic).filter(layer -> layer != Layer.RANGE).isPresent();
      if (found.putIfAbsent(topic, frame.frameIndex()) == null && !hasPicture) {
        FireLinks.Fire writer = links.writer(frame.topic(), frame.frameIndex());
        open.addAll(writer == null ? List.of() : links.reads(writer.node(), writer.fireIndex()));
      }
    }
    return found;
  }
}

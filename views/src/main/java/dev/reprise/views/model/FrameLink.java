package dev.reprise.views.model;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.recording.index.FireLinks;
import dev.reprise.engine.recording.index.IndexedRecording;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A frame that a fire read or wrote.
 *
 * @param port the name of the node's input or output
 * @param held whether an earlier fire had already read it
 */
public record FrameLink(EventRef frame, String port, boolean written, boolean held) {
  /** What it read, and then what it wrote. None for an event that is not a fire. */
  public static List<FrameLink> of(Inspection inspection, EventRef fire) {
    IndexedRecording run = inspection.run(fire.side());
    if (run == null || !(fire.lane() instanceof NodeLane node)) {
      return List.of();
    }
    FireLinks links = run.index().links();
    return Stream.concat(
            links.reads(node.name(), fire.index()).stream()
                .flatMap(link -> to(inspection, fire.side(), link, false)),
            links.writes(node.name(), fire.index()).stream()
                .flatMap(link -> to(inspection, fire.side(), link, true)))
        .toList();
  }

  /** The fire that wrote a frame, if that is known; for a fire, itself. */
  public static @Nullable EventRef fireOf(Inspection inspection, EventRef event) {
    IndexedRecording run = inspection.run(event.side());
    if (event.lane() instanceof NodeLane || run == null) {
      return event;
    }
    String topic =
        event.side() == Side.BASELINE
            ? event.lane().name()
            : requireNonNull(inspection.candidate()).ownTopic(event.lane().name());
    FireLinks.Fire fire = run.index().links().writer(topic, event.index());
    return fire == null
        ? null
        : inspection.lanes().stream()
            .filter(lane -> lane instanceof NodeLane && lane.name().equals(fire.node()))
            .findFirst()
            .map(lane -> EventRef.at(lane, event.side(), fire.fireIndex()))
            .orElse(null);
  }

  private static Stream<FrameLink> to(
      Inspection inspection, Side side, FireLinks.Link link, boolean written) {
    Candidate candidate = inspection.candidate();
    String topic =
        side == Side.CANDIDATE && candidate != null
            ? candidate.baselineTopics().getOrDefault(link.topic(), link.topic())
            : link.topic();
    return inspection.topic(topic).stream()
        .flatMap(lane -> Stream.ofNullable(EventRef.at(lane, side, link.frameIndex())))
        .map(frame -> new FrameLink(frame, link.input(), written, link.held()));
  }
}

package dev.reprise.views.timeline;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.recording.index.FireLinks;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.views.model.Candidate;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.NodeLane;
import dev.reprise.views.model.TopicLane;
import java.util.List;
import java.util.stream.Stream;

/** A frame that a fire read or wrote. */
record Arrow(EventRef frame, boolean written, boolean held) {

  /** None for an event that is not a fire. */
  static List<Arrow> of(Inspection inspection, EventRef fire) {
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

  private static Stream<Arrow> to(
      Inspection inspection, Side side, FireLinks.Link link, boolean written) {
    Candidate candidate = inspection.candidate();
    String topic =
        side == Side.CANDIDATE && candidate != null
            ? candidate.baselineTopics().getOrDefault(link.topic(), link.topic())
            : link.topic();
    return inspection.lanes().stream()
        .filter(lane -> lane instanceof TopicLane && lane.name().equals(topic))
        .flatMap(lane -> Stream.ofNullable(EventRef.at(lane, side, link.frameIndex())))
        .map(frame -> new Arrow(frame, written, link.held()));
  }
}

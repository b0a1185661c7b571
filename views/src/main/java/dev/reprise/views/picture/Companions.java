package dev.reprise.views.picture;

import static java.util.stream.Collectors.joining;

import dev.reprise.engine.index.Events;
import dev.reprise.engine.pair.Side;
import dev.reprise.engine.picture.Cameras;
import dev.reprise.views.frame.FrameViewModel;
import dev.reprise.views.frame.LoadedFrame;
import dev.reprise.views.model.Pick;
import dev.reprise.views.model.TopicLane;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The frames of other topics that are drawn with the selected one. They are found on the UI thread,
 * and read on the reader.
 */
record Companions(List<Located> frames) {
  record Located(String topic, int index, Side side, Supplier<@Nullable LoadedFrame> frame) {}

  static final Companions NONE = new Companions(List.of());

  /** In each run, the latest image that is not later than the detections. */
  static Companions imagesUnder(Pick detections, Cameras cameras, FrameViewModel model) {
    for (TopicLane images : lanes(cameras.imagesFor(detections.lane().name()), model)) {
      List<Located> found = new ArrayList<>();
      counterparts(detections)
          .forEach(
              (side, pick) -> {
                int index = firstAfter(images.events(side), pick.timeNs()) - 1;
                if (index >= 0) {
                  found.add(
                      new Located(images.name(), index, side, model.locate(images, side, index)));
                }
              });
      if (!found.isEmpty()) {
        return new Companions(found);
      }
    }
    return NONE;
  }

  /** In each run, each topic's first detections from the image's time until the next image's. */
  static Companions detectionsOver(Pick image, Cameras cameras, FrameViewModel model) {
    List<Located> found = new ArrayList<>();
    for (TopicLane detections : lanes(cameras.detectionsFor(image.lane().name()), model)) {
      for (Side side : Side.values()) {
        Pick shown = counterparts(image).getOrDefault(side, image);
        Pick next =
            Pick.at(
                shown.lane(),
                shown.side(),
                firstAfter(shown.lane().events(shown.side()), shown.timeNs()));
        Pick first =
            Pick.at(detections, side, detections.events(side).firstAtOrAfter(shown.timeNs()));
        if (first != null && (next == null || first.timeNs() < next.timeNs())) {
          found.add(
              new Located(
                  detections.name(),
                  first.index(),
                  side,
                  model.locate(detections, side, first.index())));
        }
      }
    }
    return new Companions(found);
  }

  String describe() {
    return frames.stream()
        .map(frame -> frame.topic() + " frame " + frame.index())
        .distinct()
        .collect(joining(", "));
  }

  private static Map<Side, Pick> counterparts(Pick pick) {
    Map<Side, Pick> picks = new EnumMap<>(Map.of(pick.side(), pick));
    Side other = pick.side() == Side.BASELINE ? Side.CANDIDATE : Side.BASELINE;
    int partner = ((TopicLane) pick.lane()).partner(pick.side(), pick.index());
    if (partner >= 0) {
      picks.put(other, new Pick(pick.lane(), other, partner));
    }
    return picks;
  }

  private static int firstAfter(Events events, long timeNs) {
    return timeNs == Long.MAX_VALUE ? events.size() : events.firstAtOrAfter(timeNs + 1);
  }

  private static List<TopicLane> lanes(List<String> topics, FrameViewModel model) {
    return topics.stream()
        .flatMap(
            topic ->
                model.inspection().lanes().stream()
                    .filter(lane -> lane instanceof TopicLane && lane.name().equals(topic)))
        .map(TopicLane.class::cast)
        .toList();
  }
}

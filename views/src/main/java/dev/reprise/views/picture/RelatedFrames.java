package dev.reprise.views.picture;

import static java.util.stream.Collectors.joining;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.inspect.picture.Cameras;
import dev.reprise.engine.inspect.picture.SourceImages;
import dev.reprise.views.frame.FrameViewModel;
import dev.reprise.views.frame.LoadedFrame;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.TopicLane;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The frames of other topics that are drawn with the selected one. They are found on the UI thread,
 * and read in the background.
 */
record RelatedFrames(List<Located> frames) {
  record Located(String topic, int index, Side side, Supplier<@Nullable LoadedFrame> frame) {}

  static final RelatedFrames NONE = new RelatedFrames(List.of());

  /**
   * In each run, the image that the detections' fire read. Where the run does not say, it is the
   * latest that is not later than they are.
   */
  static RelatedFrames imagesUnder(EventRef detections, Cameras cameras, FrameViewModel model) {
    String topic = detections.lane().name();
    List<Located> found = new ArrayList<>();
    counterparts(detections)
        .forEach(
            (side, event) -> {
              Optional<SourceImages> reads = reads(side, cameras, model);
              Optional<SourceImages.Place> image =
                  reads.flatMap(run -> run.imageOf(topic, event.index()));
              if (image.isEmpty() && reads.filter(run -> run.isKnownFor(topic)).isEmpty()) {
                image = latestImage(event, cameras, model);
              }
              image.flatMap(place -> locate(place, side, model)).ifPresent(found::add);
            });
    return new RelatedFrames(found);
  }

  /**
   * In each run, each topic's first detections that were made from the image. Where the run does
   * not say, they are the first from the image's time until the next image's.
   */
  static RelatedFrames detectionsOver(EventRef image, Cameras cameras, FrameViewModel model) {
    List<Located> found = new ArrayList<>();
    for (TopicLane detections : lanes(cameras.detectionsFor(image.lane().name()), model)) {
      String topic = detections.name();
      for (Side side : Side.values()) {
        EventRef shown = counterparts(image).getOrDefault(side, image);
        Optional<SourceImages> reads =
            reads(side, cameras, model)
                .filter(
                    run ->
                        run.isKnownFor(topic)
                            || run.imageOf(topic, detections.events(side).size() - 1).isPresent());
        // An image that was not compared, such as an outside input, has one index in both runs.
        SourceImages.Place place = new SourceImages.Place(image.lane().name(), shown.index());
        (reads.isPresent()
                ? reads.get().detectionsOf(place, topic)
                : nextDetections(shown, detections, side))
            .flatMap(boxes -> locate(boxes, side, model))
            .ifPresent(found::add);
      }
    }
    return new RelatedFrames(found);
  }

  private static Optional<SourceImages.Place> latestImage(
      EventRef detections, Cameras cameras, FrameViewModel model) {
    return lanes(cameras.imagesFor(detections.lane().name()), model).stream()
        .map(
            images ->
                new SourceImages.Place(
                    images.name(),
                    images.events(detections.side()).firstAfter(detections.timeNs()) - 1))
        .filter(place -> place.frameIndex() >= 0)
        .findFirst();
  }

  private static Optional<SourceImages.Place> nextDetections(
      EventRef image, TopicLane detections, Side side) {
    EventRef nextImage =
        EventRef.at(
            image.lane(),
            image.side(),
            image.lane().events(image.side()).firstAfter(image.timeNs()));
    return Optional.ofNullable(
            EventRef.at(detections, side, detections.events(side).firstAtOrAfter(image.timeNs())))
        .filter(first -> nextImage == null || first.timeNs() < nextImage.timeNs())
        .map(first -> new SourceImages.Place(detections.name(), first.index()));
  }

  private static Optional<SourceImages> reads(Side side, Cameras cameras, FrameViewModel model) {
    return Optional.ofNullable(model.inspection().run(side))
        .map(run -> new SourceImages(run.index(), cameras));
  }

  private static Optional<Located> locate(
      SourceImages.Place place, Side side, FrameViewModel model) {
    return lanes(List.of(place.topic()), model).stream()
        .filter(lane -> place.frameIndex() < lane.events(side).size())
        .map(
            lane ->
                new Located(
                    lane.name(),
                    place.frameIndex(),
                    side,
                    model.locate(lane, side, place.frameIndex())))
        .findFirst();
  }

  String describe() {
    return frames.stream()
        .map(frame -> frame.topic() + " frame " + frame.index())
        .distinct()
        .collect(joining(", "));
  }

  static Map<Side, EventRef> counterparts(EventRef event) {
    Map<Side, EventRef> events = new EnumMap<>(Map.of(event.side(), event));
    Side other = event.side() == Side.BASELINE ? Side.CANDIDATE : Side.BASELINE;
    int partner = ((TopicLane) event.lane()).partner(event.side(), event.index());
    if (partner >= 0) {
      events.put(other, new EventRef(event.lane(), other, partner));
    }
    return events;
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

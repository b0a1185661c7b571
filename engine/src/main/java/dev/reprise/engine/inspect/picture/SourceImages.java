package dev.reprise.engine.inspect.picture;

import dev.reprise.engine.recording.index.FireLinks;
import dev.reprise.engine.recording.index.FrameIndex;
import dev.reprise.engine.recording.index.TopicFrames;
import dev.reprise.engine.recording.trace.Vocabulary;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Finds the image that detections were made from, by following each fire's reads upstream. It uses
 * only the index.
 */
public record SourceImages(FrameIndex index, Cameras cameras) {
  /** A detector is taken to lag its camera by no more than this many frames of its own. */
  private static final int MOST_FRAMES_BEHIND = 1024;

  public record Place(String topic, int frameIndex) {}

  /**
   * Whether the recording logs every read between a camera and this topic. Then detections for
   * which {@link #imageOf} is empty were made from no recorded image.
   */
  public boolean isKnownFor(String detectionTopic) {
    return index.wiring().isPresent()
        && index.words() == Vocabulary.GRAPH
        && cameras.isFedByCamera(detectionTopic);
  }

  /** The nearest upstream image that these detections were made from. */
  public Optional<Place> imageOf(String detectionTopic, int frameIndex) {
    List<Place> found = new ArrayList<>(List.of(new Place(detectionTopic, frameIndex)));
    Set<String> topics = new HashSet<>(Set.of(detectionTopic));
    for (int i = 0; i < found.size(); i++) {
      FireLinks.Fire fire = index.links().writer(found.get(i).topic(), found.get(i).frameIndex());
      if (fire == null) {
        continue;
      }
      for (FireLinks.Link read : index.links().reads(fire.node(), fire.fireIndex())) {
        Place place = new Place(read.topic(), read.frameIndex());
        if (cameras.imageTopics().contains(read.topic())) {
          return Optional.of(place);
        }
        if (topics.add(read.topic())) {
          found.add(place);
        }
      }
    }
    return Optional.empty();
  }

  /** The first frame of the topic that was made from the image. */
  public Optional<Place> detectionsOf(Place image, String detectionTopic) {
    TopicFrames images = index.topics().get(image.topic());
    TopicFrames detections = index.topics().get(detectionTopic);
    if (images == null || detections == null || image.frameIndex() >= images.size()) {
      return Optional.empty();
    }
    int first = detections.firstAtOrAfter(images.timeNs(image.frameIndex()));
    return IntStream.range(first, first + Math.min(detections.size() - first, MOST_FRAMES_BEHIND))
        .filter(frame -> imageOf(detectionTopic, frame).filter(image::equals).isPresent())
        .mapToObj(frame -> new Place(detectionTopic, frame))
        .findFirst();
  }
}

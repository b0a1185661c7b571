package dev.reprise.engine.inspect.scene;

import dev.reprise.engine.inspect.trajectory.PoseField;
import dev.reprise.engine.meaning.Meaning;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.engine.recording.index.TopicFrames;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.encoding.Decoding;
import dev.reprise.mcap.encoding.value.Decoder;
import dev.reprise.mcap.schema.FieldType;
import dev.reprise.mcap.schema.MessageType;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a scene makes of a topic. The constants are in the order of drawing. */
public enum Layer {
  GRID,
  MARKERS,
  CLOUD,
  SCAN,
  /** A path, an array of poses, or a polygon. */
  PATH,
  /** One distance, as in sensor_msgs/Range. */
  RANGE,
  /** A trajectory that names the frame that moves, and has a twist. */
  ODOMETRY,
  TRAJECTORY,
  TRANSFORMS;

  private static Optional<Layer> of(Decoding decoding) {
    return Optional.ofNullable(decoding.decoder()).map(Decoder::type).map(Layer::of);
  }

  /** The topics that have something to draw, sorted. */
  static Map<String, Layer> allIn(IndexedRecording run) {
    Map<String, Layer> layers = new TreeMap<>();
    for (Channel channel : run.recording().info().channels()) {
      TopicFrames frames = run.index().topics().get(channel.topic());
      if (frames != null && frames.size() > 0) {
        of(run.decoders().forChannel(channel))
            .ifPresent(layer -> layers.putIfAbsent(channel.topic(), layer));
      }
    }
    return layers;
  }

  /** Makes the decoders of this topic alone. */
  public static Optional<Layer> of(IndexedRecording run, String topic) {
    return run.recording().info().channels().stream()
        .filter(channel -> channel.topic().equals(topic))
        .flatMap(channel -> of(run.decoders().forChannel(channel)).stream())
        .findFirst();
  }

  public boolean isTrajectory() {
    return this == ODOMETRY || this == TRAJECTORY;
  }

  /** Whether only one frame of it is drawn at a time. */
  public boolean isMomentary() {
    return !isTrajectory() && this != TRANSFORMS;
  }

  /** Whether it comes from a sensor, which is taken to be on the robot. */
  public boolean isSensed() {
    return this == CLOUD || this == SCAN || this == RANGE;
  }

  private static @Nullable Layer of(MessageType type) {
    Meaning meaning = Meaning.of(type);
    if (meaning == Meaning.TRANSFORMS
        || (meaning == Meaning.TRANSFORM
            && PoseField.has(type, "parent_frame_id", "child_frame_id"))) {
      return TRANSFORMS;
    }
    if (isMarker(type)
        || (type.field("markers").map(MessageType.Field::type).orElse(null)
                instanceof FieldType.ArrayOf(FieldType.Nested element, int _, int _)
            && isMarker(element.type()))) {
      return MARKERS;
    }
    if (PoseField.has(type, "range", "min_range", "max_range", "field_of_view")) {
      return RANGE;
    }
    if (PoseField.has(type, "header", "polygon")) {
      return PATH;
    }
    if (PoseField.of(type).isPresent()) {
      return PoseField.has(type, "child_frame_id", "twist") ? ODOMETRY : TRAJECTORY;
    }
    return switch (meaning) {
      case GRID -> GRID;
      case CLOUD -> CLOUD;
      case SCAN -> SCAN;
      case PATH -> PATH;
      default -> null;
    };
  }

  private static boolean isMarker(MessageType type) {
    return PoseField.has(type, "ns", "id", "type", "action", "pose", "scale", "points");
  }
}

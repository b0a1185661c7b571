package dev.reprise.views.scene;

import dev.reprise.engine.meaning.Vector;
import dev.reprise.mcap.container.mcap.write.McapWriter;
import dev.reprise.mcap.encoding.cdr.CdrEncoder;
import dev.reprise.mcap.encoding.value.Encoder;
import dev.reprise.mcap.schema.FieldType;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.TypeCatalog;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes ROS messages for a scene. Fields are given by name, and the rest are zero. */
final class SceneBag {
  private record Topic(int channel, MessageType type, Encoder encoder) {}

  private final McapWriter writer;
  private final Map<String, Topic> topics = new HashMap<>();

  SceneBag(McapWriter writer) {
    this.writer = writer;
  }

  /** The stamp is the log time. */
  void add(String topic, String type, double seconds, String frame, Map<String, ?> fields) {
    Topic known =
        topics.computeIfAbsent(
            topic,
            _ -> {
              MessageType resolved = TypeCatalog.builtIn().resolve(type);
              Encoder encoder = new CdrEncoder(resolved);
              return new Topic(
                  writer.addChannel(topic, encoder.messageEncoding(), encoder.schema(), Map.of()),
                  resolved,
                  encoder);
            });
    Map<String, Object> all = new HashMap<>(fields);
    all.put("header", header(seconds, frame));
    writer.write(
        known.channel(),
        0,
        ns(seconds),
        ns(seconds),
        MemorySegment.ofArray(known.encoder().encode(fill(known.type(), all), 0, 0)));
  }

  void pose(String topic, double seconds, String frame, double x, double y) {
    add(topic, "geometry_msgs/PoseStamped", seconds, frame, Map.of("pose", pose(x, y, 0, 0)));
  }

  void odometry(double seconds, double x, double y, double yaw) {
    add(
        "/odom",
        "nav_msgs/Odometry",
        seconds,
        "odom",
        Map.of("child_frame_id", "base_link", "pose", Map.of("pose", pose(x, y, 0, yaw))));
  }

  void transform(
      String topic, double seconds, String parent, String child, double x, double y, double yaw) {
    Map<String, ?> transform = Map.of("translation", point(x, y, 0), "rotation", turn(yaw));
    add(
        topic,
        "tf2_msgs/TFMessage",
        seconds,
        "",
        Map.of(
            "transforms",
            List.of(
                Map.of(
                    "header",
                    header(seconds, parent),
                    "child_frame_id",
                    child,
                    "transform",
                    transform))));
  }

  /** From straight ahead, with a tenth of a radian between beams. */
  void scan(double seconds, String frame, float... ranges) {
    add(
        "/scan",
        "sensor_msgs/LaserScan",
        seconds,
        frame,
        Map.of("angle_increment", 0.1f, "range_max", 50f, "ranges", ranges));
  }

  void cloud(double seconds, String frame, int count, IntFunction<Vector> points) {
    ByteBuffer data = ByteBuffer.allocate(12 * count).order(ByteOrder.LITTLE_ENDIAN);
    IntStream.range(0, count)
        .mapToObj(points)
        .forEach(
            point ->
                data.putFloat((float) point.x())
                    .putFloat((float) point.y())
                    .putFloat((float) point.z()));
    List<?> fields =
        IntStream.range(0, 3)
            .mapToObj(
                i ->
                    Map.of(
                        "name",
                        "xyz".substring(i, i + 1),
                        "offset",
                        4L * i,
                        "datatype",
                        7,
                        "count",
                        1L))
            .toList();
    add(
        "/points",
        "sensor_msgs/PointCloud2",
        seconds,
        frame,
        Map.of(
            "height",
            1L,
            "width",
            (long) count,
            "fields",
            fields,
            "point_step",
            12L,
            "data",
            data.array()));
  }

  static Map<String, ?> pose(double x, double y, double z, double yaw) {
    return Map.of("position", point(x, y, z), "orientation", turn(yaw));
  }

  static Map<String, ?> point(double x, double y, double z) {
    return Map.of("x", x, "y", y, "z", z);
  }

  static long ns(double seconds) {
    return Math.round(seconds * 1e9);
  }

  private static Map<String, ?> turn(double yaw) {
    return Map.of("z", Math.sin(yaw / 2), "w", Math.cos(yaw / 2));
  }

  private static Map<String, ?> header(double seconds, String frame) {
    return Map.of(
        "stamp",
        Map.of("sec", (int) (ns(seconds) / 1_000_000_000), "nanosec", ns(seconds) % 1_000_000_000),
        "frame_id",
        frame);
  }

  private static @Nullable Object[] fill(MessageType type, Map<?, ?> fields) {
    return type.fields().stream()
        .map(field -> fill(field.type(), fields.get(field.name())))
        .toArray();
  }

  private static @Nullable Object fill(FieldType type, @Nullable Object value) {
    return switch (value) {
      case Map<?, ?> fields -> fill(((FieldType.Nested) type).type(), fields);
      case List<?> elements ->
          elements.stream()
              .map(element -> fill(((FieldType.ArrayOf) type).element(), element))
              .toList();
      case null, default -> value;
    };
  }
}

package dev.reprise.engine.inspect.trajectory;

import dev.reprise.engine.meaning.Meaning;
import dev.reprise.engine.meaning.MessageFields;
import dev.reprise.engine.meaning.Pose;
import dev.reprise.engine.meaning.Quaternion;
import dev.reprise.engine.meaning.Vector;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.encoding.value.Values;
import dev.reprise.mcap.schema.FieldType;
import dev.reprise.mcap.schema.MessageType;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a type of message says where something is.
 *
 * @param path empty if the message itself does
 */
public record PoseField(Kind kind, String path) {
  private static final int MOST_DEPTH = 3;

  public enum Kind {
    POSE,
    POINT,
    GPS_FIX
  }

  /** Empty also for what only has a pose of its own, as a cloud, a grid or a marker does. */
  public static Optional<PoseField> of(MessageType type) {
    Meaning meaning = Meaning.of(type);
    if (has(type, "latitude", "longitude")) {
      return Optional.of(new PoseField(Kind.GPS_FIX, ""));
    }
    if ((meaning != Meaning.NONE && !meaning.isPose()) || has(type, "pose", "scale")) {
      return Optional.empty();
    }
    if (has(type, "header")
        && type.field("point").map(point -> Meaning.of(point.type())).orElse(null)
            == Meaning.POINT) {
      return Optional.of(new PoseField(Kind.POINT, "point"));
    }
    return firstPose(type, List.of()).map(path -> new PoseField(Kind.POSE, path));
  }

  /** Whether the type has all of these fields. */
  public static boolean has(MessageType type, String... names) {
    return Stream.of(names).allMatch(name -> type.field(name).isPresent());
  }

  /** The coordinate frame that a message is given in, without the slash that tf2 drops too. */
  public static String frameIdOf(MessageFields message) {
    return firstName(message, "header.frame_id", "frame_id", "parent_frame_id");
  }

  public static String childFrameIdOf(MessageFields message) {
    return firstName(message, "child_frame_id");
  }

  /** Null if the message has no finite pose, or says that it has no fix. */
  @Nullable Pose read(MessageFields message, LocalMetres metres) {
    Value value = Values.find(message.message(), path);
    Pose pose =
        switch (kind) {
          case POSE -> Pose.read(value);
          case POINT -> new Pose(Vector.read(value), Quaternion.UNSET);
          case GPS_FIX -> fix(message, metres);
        };
    return pose != null && pose.isFinite() ? pose : null;
  }

  private static @Nullable Pose fix(MessageFields fix, LocalMetres metres) {
    double latitude = fix.number("latitude");
    double longitude = fix.number("longitude");
    double altitude = fix.number("altitude");
    // A receiver without a fix reports a negative status, or zeros.
    if (fix.number("status.status") < 0
        || (latitude == 0 && longitude == 0)
        || !(Math.abs(latitude) <= 90 && Math.abs(longitude) <= 360)) {
      return null;
    }
    return new Pose(
        metres.of(latitude, longitude, Double.isFinite(altitude) ? altitude : 0), Quaternion.UNSET);
  }

  private static String firstName(MessageFields message, String... paths) {
    for (String path : paths) {
      String name = message.text(path);
      if (!name.isEmpty()) {
        return name.startsWith("/") ? name.substring(1) : name;
      }
    }
    return "";
  }

  private static Optional<String> firstPose(MessageType type, List<String> way) {
    if (Meaning.of(type).isPose()) {
      return Optional.of(String.join(".", way));
    }
    for (MessageType.Field field : type.fields()) {
      // A map's origin is not where anything moves.
      if (way.size() < MOST_DEPTH
          && !field.name().equals("origin")
          && field.type() instanceof FieldType.Nested nested) {
        Optional<String> found =
            firstPose(nested.type(), Stream.concat(way.stream(), Stream.of(field.name())).toList());
        if (found.isPresent()) {
          return found;
        }
      }
    }
    return Optional.empty();
  }
}

package dev.reprise.engine.meaning;

import dev.reprise.mcap.encoding.value.Value;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where something is and how it is turned; equally, the transform from its frame to its parent's.
 */
public record Pose(Vector position, Quaternion orientation) {
  public static final Pose IDENTITY = new Pose(Vector.ZERO, Quaternion.IDENTITY);

  /** What the kinds of pose call their orientation. */
  public static final List<String> ORIENTATION_NAMES = List.of("orientation", "rotation", "theta");

  public static final Set<String> POSITION_FIELDS =
      Set.of(
          "x",
          "y",
          "position.x",
          "position.y",
          "position.z",
          "translation.x",
          "translation.y",
          "translation.z");
  public static final Set<String> ORIENTATION_FIELDS =
      Set.of(
          "theta",
          "orientation.x",
          "orientation.y",
          "orientation.z",
          "orientation.w",
          "rotation.x",
          "rotation.y",
          "rotation.z",
          "rotation.w");

  /** Reads a message that {@link Meaning#isPose}. What is absent is zero, as in protobuf. */
  public static Pose read(@Nullable Value pose) {
    if (!(pose instanceof Value.Struct fields)) {
      return new Pose(Vector.read(pose), Quaternion.read(pose));
    }
    if (fields.get("position") != null || fields.get("orientation") != null) {
      return new Pose(
          Vector.read(fields.get("position")), Quaternion.read(fields.get("orientation")));
    }
    if (fields.get("theta") != null) {
      return new Pose(Vector.read(fields), Quaternion.ofYaw(Vector.part(fields, "theta")));
    }
    return new Pose(
        Vector.read(fields.get("translation")), Quaternion.read(fields.get("rotation")));
  }

  /** Whether a path within a pose, such as {@code position.x}, is a coordinate of its position. */
  public static boolean isPositionField(String path) {
    return POSITION_FIELDS.contains(path);
  }

  /** Whether a path within a pose, such as {@code rotation.w}, is a number of its orientation. */
  public static boolean isOrientationField(String path) {
    return ORIENTATION_FIELDS.contains(path);
  }

  public boolean isFinite() {
    return position.isFinite()
        && Double.isFinite(orientation.x() + orientation.y() + orientation.z() + orientation.w());
  }

  /** Takes a point from this pose's frame to its parent's. */
  public Vector apply(Vector point) {
    return position.plus(orientation.normalized().rotate(point));
  }

  /** Takes a pose from this pose's frame to its parent's. */
  public Pose times(Pose other) {
    return new Pose(
        apply(other.position), orientation.normalized().times(other.orientation.normalized()));
  }

  /**
   * So far along the straight line and the shortest turn to the other pose. An unset orientation
   * stays so.
   */
  public Pose towards(Pose other, double share) {
    return new Pose(
        position.plus(other.position.minus(position).times(share)),
        orientation.isZero() ? orientation : orientation.slerp(other.orientation, share));
  }

  public Pose inverse() {
    Quaternion back = orientation.normalized().inverse();
    return new Pose(back.rotate(position).times(-1), back);
  }
}

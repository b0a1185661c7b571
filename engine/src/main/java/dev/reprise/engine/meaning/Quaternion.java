package dev.reprise.engine.meaning;

import dev.reprise.mcap.encoding.value.Value;
import java.util.Comparator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A rotation. All zeros is what ROS 1 and protobuf give one that was never set. */
public record Quaternion(double x, double y, double z, double w) {
  public static final Quaternion IDENTITY = new Quaternion(0, 0, 0, 1);
  public static final Quaternion UNSET = new Quaternion(0, 0, 0, 0);

  /** Reads a {@link Meaning#QUATERNION} as it is stored, whatever its length. */
  public static Quaternion read(@Nullable Value quaternion) {
    return new Quaternion(
        Vector.part(quaternion, "x"),
        Vector.part(quaternion, "y"),
        Vector.part(quaternion, "z"),
        Vector.part(quaternion, "w"));
  }

  public static Quaternion ofYaw(double radians) {
    return new Quaternion(0, 0, Math.sin(radians / 2), Math.cos(radians / 2));
  }

  /** From a rotation matrix, given row by row. */
  public static Quaternion ofMatrix(double[] m) {
    // Each is the result times four of one of its parts, so the longest is the most exact.
    return Stream.of(
            new Quaternion(1 + m[0] - m[4] - m[8], m[1] + m[3], m[2] + m[6], m[7] - m[5]),
            new Quaternion(m[1] + m[3], 1 - m[0] + m[4] - m[8], m[5] + m[7], m[2] - m[6]),
            new Quaternion(m[2] + m[6], m[5] + m[7], 1 - m[0] - m[4] + m[8], m[3] - m[1]),
            new Quaternion(m[7] - m[5], m[2] - m[6], m[3] - m[1], 1 + m[0] + m[4] + m[8]))
        .max(Comparator.comparingDouble(Quaternion::length))
        .orElseThrow()
        .normalized();
  }

  public boolean isZero() {
    return x == 0 && y == 0 && z == 0 && w == 0;
  }

  /** Of length 1. All zeros becomes no rotation. */
  public Quaternion normalized() {
    double length = length();
    return length == 0 ? IDENTITY : new Quaternion(x / length, y / length, z / length, w / length);
  }

  /** The opposite rotation, of a normalized quaternion. */
  public Quaternion inverse() {
    return new Quaternion(-x, -y, -z, w);
  }

  /** The other rotation, and then this one. */
  public Quaternion times(Quaternion other) {
    Vector sum = other.axis().times(w).plus(axis().times(other.w)).plus(axis().cross(other.axis()));
    return new Quaternion(
        sum.x(), sum.y(), sum.z(), w * other.w - x * other.x - y * other.y - z * other.z);
  }

  /** The quaternion must be normalized. */
  public Vector rotate(Vector vector) {
    Vector twice = axis().cross(vector).times(2);
    return vector.plus(twice.times(w)).plus(axis().cross(twice));
  }

  /**
   * The angle of the shortest turn to the other rotation, from 0 to π. NaN if only one of the two
   * is all zeros.
   */
  public double radiansTo(Quaternion other) {
    if (isZero() != other.isZero()) {
      return Double.NaN;
    }
    Quaternion turn = normalized().inverse().times(other.normalized());
    // The form with acos would round an angle below 1e-8 to 0.
    return 2 * Math.atan2(turn.axis().length(), Math.abs(turn.w));
  }

  /** So far along the shortest turn to the other rotation, at an even rate. Normalized. */
  public Quaternion slerp(Quaternion other, double share) {
    Quaternion from = normalized();
    Quaternion turn = from.inverse().times(other.normalized());
    double sine = turn.axis().length();
    if (sine == 0) {
      return from;
    }
    double half = share * Math.atan2(sine, Math.abs(turn.w));
    Vector axis = turn.axis().times((turn.w < 0 ? -1 : 1) * Math.sin(half) / sine);
    return from.times(new Quaternion(axis.x(), axis.y(), axis.z(), Math.cos(half)));
  }

  /**
   * The turn about x, which comes before pitch and yaw about the same fixed axes, as in REP 103.
   */
  public double rollRadians() {
    return Math.atan2(2 * (w * x + y * z), w * w - x * x - y * y + z * z);
  }

  /** The turn about y, from -π/2 to π/2. */
  public double pitchRadians() {
    return Math.atan2(
        2 * (w * y - x * z), Math.hypot(2 * (w * z + x * y), w * w + x * x - y * y - z * z));
  }

  /** The heading about z, from -π to π. */
  public double yawRadians() {
    return Math.atan2(2 * (w * z + x * y), w * w + x * x - y * y - z * z);
  }

  private double length() {
    return Math.sqrt(x * x + y * y + z * z + w * w);
  }

  private Vector axis() {
    return new Vector(x, y, z);
  }
}

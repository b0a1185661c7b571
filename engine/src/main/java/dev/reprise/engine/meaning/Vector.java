package dev.reprise.engine.meaning;

import dev.reprise.mcap.encoding.value.Value;
import org.jspecify.annotations.Nullable;

/** A point or a direction in space. */
public record Vector(double x, double y, double z) {
  public static final Vector ZERO = new Vector(0, 0, 0);

  /** Reads a {@link Meaning#POINT}. An absent coordinate is 0, and one that is no number is NaN. */
  public static Vector read(@Nullable Value point) {
    return new Vector(part(point, "x"), part(point, "y"), part(point, "z"));
  }

  public Vector plus(Vector other) {
    return new Vector(x + other.x, y + other.y, z + other.z);
  }

  public Vector minus(Vector other) {
    return new Vector(x - other.x, y - other.y, z - other.z);
  }

  public Vector times(double factor) {
    return new Vector(x * factor, y * factor, z * factor);
  }

  public Vector cross(Vector other) {
    return new Vector(
        y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x);
  }

  public double dot(Vector other) {
    return x * other.x + y * other.y + z * other.z;
  }

  public boolean isFinite() {
    return Double.isFinite(x) && Double.isFinite(y) && Double.isFinite(z);
  }

  public double length() {
    return Math.sqrt(dot(this));
  }

  public double squaredDistanceTo(Vector other) {
    Vector apart = minus(other);
    return apart.dot(apart);
  }

  public double distanceTo(Vector other) {
    return minus(other).length();
  }

  static double part(@Nullable Value message, String name) {
    return switch (message instanceof Value.Struct struct ? struct.get(name) : message) {
      case null -> 0;
      case Value.Scalar number when message instanceof Value.Struct -> number.asDouble();
      default -> Double.NaN;
    };
  }
}

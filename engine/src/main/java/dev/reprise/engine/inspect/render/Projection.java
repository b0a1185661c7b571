package dev.reprise.engine.inspect.render;

import dev.reprise.engine.meaning.Vector;
import org.jspecify.annotations.Nullable;

/**
 * A camera and a picture's size. <i>View coordinates</i> are pixels at the target: x to the right
 * of it, y below it, and z beyond it.
 */
public final class Projection {
  /** What is this many times nearer than the target is not drawn. */
  static final double NEAREST_DIVISOR = 0.02;

  private final Camera camera;
  private final int width;
  private final int height;
  private final Vector right;
  private final Vector down;
  private final Vector forward;

  /** A point's offset from the middle is divided by {@code 1 + z * perspective}. */
  final double perspective;

  public Projection(Camera camera, int width, int height) {
    this.camera = camera;
    this.width = width;
    this.height = height;
    right = camera.right().times(1 / camera.metresPerPixel());
    down = camera.up().times(-1 / camera.metresPerPixel());
    forward = camera.forward().times(1 / camera.metresPerPixel());
    perspective = camera.isFromAbove() ? 0 : 1 / focalPixels(width, height);
  }

  static double focalPixels(double width, double height) {
    return 1.2 * Math.max(1, Math.max(width, height));
  }

  public Camera camera() {
    return camera;
  }

  public int width() {
    return width;
  }

  public int height() {
    return height;
  }

  /** The pixel's x and y, and a depth that grows with distance. Null behind the camera. */
  public @Nullable Vector pixelOf(Vector point) {
    Vector view = viewOf(point);
    return divisor(view) >= NEAREST_DIVISOR ? pixelOfView(view) : null;
  }

  public boolean shows(Vector point) {
    return shows(point, 0);
  }

  /** Whether the point is in the picture or within a margin of it, which may be infinite. */
  public boolean shows(Vector point, double marginPixels) {
    Vector pixel = pixelOf(point);
    return pixel == null
        ? Double.isInfinite(marginPixels)
        : Math.abs(pixel.x() - width / 2.0) <= width / 2.0 + marginPixels
            && Math.abs(pixel.y() - height / 2.0) <= height / 2.0 + marginPixels;
  }

  /** The point of a level plane that a pixel shows. Null if the pixel looks past the plane. */
  public @Nullable Vector onPlane(double x, double y, double planeZ) {
    double metres = camera.metresPerPixel();
    Vector aside = camera.right().times(x - width / 2.0).minus(camera.up().times(y - height / 2.0));
    Vector from = camera.target().plus(aside.times(metres));
    Vector along = camera.forward().plus(aside.times(perspective));
    double distance = (planeZ - from.z()) / along.z();
    Vector point = from.plus(along.times(distance));
    return point.isFinite() && 1 + distance / metres * perspective > 0 ? point : null;
  }

  Vector viewOf(Vector point) {
    return viewOfDirection(point.minus(camera.target()));
  }

  Vector viewOfDirection(Vector direction) {
    return new Vector(direction.dot(right), direction.dot(down), direction.dot(forward));
  }

  double divisor(Vector view) {
    return 1 + view.z() * perspective;
  }

  /** The depth is divided too, which makes it linear along a line in the picture. */
  Vector pixelOfView(Vector view) {
    double scale = 1 / divisor(view);
    return new Vector(
        width / 2.0 + view.x() * scale, height / 2.0 + view.y() * scale, view.z() * scale);
  }
}

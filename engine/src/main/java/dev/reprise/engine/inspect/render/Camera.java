package dev.reprise.engine.inspect.render;

import dev.reprise.engine.meaning.Vector;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/**
 * Where a scene is looked at from. Without perspective, it looks straight down.
 *
 * @param target what is in the middle of the picture
 * @param headingRadians the direction in the ground plane that points up the picture
 * @param tiltRadians from 0, looking straight down, through π/2, looking level
 * @param metresPerPixel at the target
 */
public record Camera(
    Vector target, double headingRadians, double tiltRadians, double metresPerPixel) {
  /** With x to the right and y up, as on a map. */
  public static final Camera ABOVE_ORIGIN = new Camera(Vector.ZERO, Math.PI / 2, 0, 0.02);

  private static final double OBLIQUE_TILT = Math.toRadians(55);
  private static final double MOST_TILT = Math.toRadians(135);
  private static final double LEAST_METRES_PER_PIXEL = 1e-6;
  private static final double MOST_METRES_PER_PIXEL = 1e5;
  private static final double LEAST_FITTED_METRES = 0.2;
  private static final double FITTED_SHARE = 0.85;

  public Camera {
    tiltRadians = Math.clamp(tiltRadians, 0, MOST_TILT);
    metresPerPixel = Math.clamp(metresPerPixel, LEAST_METRES_PER_PIXEL, MOST_METRES_PER_PIXEL);
  }

  public boolean isFromAbove() {
    return tiltRadians == 0;
  }

  public Camera fromAbove() {
    return new Camera(target, ABOVE_ORIGIN.headingRadians, 0, metresPerPixel);
  }

  public Camera oblique() {
    return new Camera(target, Math.toRadians(120), OBLIQUE_TILT, metresPerPixel);
  }

  public Camera at(Vector other) {
    return new Camera(other, headingRadians, tiltRadians, metresPerPixel);
  }

  public Camera orbited(double byHeadingRadians, double byTiltRadians) {
    return new Camera(
        target, headingRadians + byHeadingRadians, tiltRadians + byTiltRadians, metresPerPixel);
  }

  /** So that the picture moves by so many pixels to the right and down. */
  public Camera panned(double rightPixels, double downPixels) {
    return at(
        target
            .plus(right().times(-rightPixels * metresPerPixel))
            .plus(up().times(downPixels * metresPerPixel)));
  }

  /** Closer by the factor, around a place so many pixels right of and below the middle. */
  public Camera zoomed(double factor, double rightPixels, double downPixels) {
    return new Camera(
            panned(-rightPixels, -downPixels).target,
            headingRadians,
            tiltRadians,
            metresPerPixel / factor)
        .panned(rightPixels, downPixels);
  }

  /** Turned as it is, and with all the points in a picture of this size. */
  public Camera fitted(List<Vector> points, double widthPixels, double heightPixels) {
    if (points.isEmpty()) {
      return this;
    }
    Vector middle = Vector.ZERO;
    double[] extents = new double[3];
    List<Vector> axes = List.of(right(), up(), forward());
    for (int axis = 0; axis < axes.size(); axis++) {
      DoubleSummaryStatistics along =
          points.stream().mapToDouble(axes.get(axis)::dot).summaryStatistics();
      middle = middle.plus(axes.get(axis).times((along.getMin() + along.getMax()) / 2));
      extents[axis] = Math.max(LEAST_FITTED_METRES, along.getMax() - along.getMin());
    }
    double scale =
        Math.max(extents[0] / Math.max(1, widthPixels), extents[1] / Math.max(1, heightPixels))
            / FITTED_SHARE;
    // What is nearer than the middle looks larger.
    double nearer =
        isFromAbove() ? 0 : extents[2] / 4 / Projection.focalPixels(widthPixels, heightPixels);
    return middle.isFinite() && Double.isFinite(scale + nearer)
        ? new Camera(middle, headingRadians, tiltRadians, scale + nearer)
        : this;
  }

  public Vector right() {
    return new Vector(Math.sin(headingRadians), -Math.cos(headingRadians), 0);
  }

  public Vector up() {
    double level = Math.cos(tiltRadians);
    return new Vector(
        level * Math.cos(headingRadians), level * Math.sin(headingRadians), Math.sin(tiltRadians));
  }

  public Vector forward() {
    return up().cross(right());
  }
}

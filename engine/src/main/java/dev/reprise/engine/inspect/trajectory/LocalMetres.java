package dev.reprise.engine.inspect.trajectory;

import dev.reprise.engine.meaning.Vector;
import org.jspecify.annotations.Nullable;

/** Turns WGS 84 fixes into metres east, north and up of the first fix that it is given. */
public final class LocalMetres {
  /** What the poses made of fixes give as their coordinate frame. */
  public static final String FRAME_ID = "east, north, up";

  private static final double EQUATOR_RADIUS_METRES = 6_378_137;
  private static final double FLATTENING = 1 / 298.257223563;
  private static final double ECCENTRICITY_SQUARED = FLATTENING * (2 - FLATTENING);

  private record Origin(Vector earthCentred, Vector east, Vector up) {}

  private @Nullable Origin origin;

  public Vector of(double latitudeDegrees, double longitudeDegrees, double altitudeMetres) {
    double latitude = Math.toRadians(latitudeDegrees);
    double longitude = Math.toRadians(longitudeDegrees);
    Vector up =
        new Vector(
            Math.cos(latitude) * Math.cos(longitude),
            Math.cos(latitude) * Math.sin(longitude),
            Math.sin(latitude));
    double radius = EQUATOR_RADIUS_METRES / Math.sqrt(1 - ECCENTRICITY_SQUARED * up.z() * up.z());
    Vector earthCentred =
        up.times(radius + altitudeMetres)
            .minus(new Vector(0, 0, ECCENTRICITY_SQUARED * radius * up.z()));
    if (origin == null) {
      origin =
          new Origin(earthCentred, new Vector(-Math.sin(longitude), Math.cos(longitude), 0), up);
    }
    Vector offset = earthCentred.minus(origin.earthCentred());
    return new Vector(
        offset.dot(origin.east()),
        offset.dot(origin.up().cross(origin.east())),
        offset.dot(origin.up()));
  }
}

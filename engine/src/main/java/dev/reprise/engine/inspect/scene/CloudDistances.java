package dev.reprise.engine.inspect.scene;

import dev.reprise.engine.compare.metric.NearestPoints;
import dev.reprise.engine.inspect.render.Dots;
import dev.reprise.engine.meaning.Pose;
import java.util.stream.IntStream;

/**
 * How far each point of a cloud is from the nearest of another.
 *
 * @param shades for each point, from 0 at {@link #LEAST_METRES} or less to 255 at {@link
 *     #MOST_METRES} or more. The scale is logarithmic, and the same for every frame
 */
public record CloudDistances(byte[] shades, double farthestMetres) {
  public static final double LEAST_METRES = 0.001;
  public static final double MOST_METRES = 1;
  static final int MOST_POINTS = 1 << 20;

  static CloudDistances of(Dots points, Pose pose, Dots others, Pose othersPose) {
    NearestPoints nearest =
        new NearestPoints(IntStream.range(0, others.size()).mapToObj(others::get));
    Pose toOthers = othersPose.inverse().times(pose);
    byte[] shades = new byte[points.size()];
    double farthest = 0;
    for (int i = 0; i < shades.length; i++) {
      double metres = nearest.distanceFrom(toOthers.apply(points.get(i)));
      double share = Math.log(metres / LEAST_METRES) / Math.log(MOST_METRES / LEAST_METRES);
      shades[i] = (byte) (255 * Math.clamp(share, 0, 1));
      farthest = Math.max(farthest, metres);
    }
    return new CloudDistances(shades, farthest);
  }
}

package dev.reprise.views.scene;

import dev.reprise.engine.inspect.render.Projection;
import dev.reprise.engine.inspect.scene.Track;
import dev.reprise.engine.inspect.trajectory.TimedPose;
import dev.reprise.engine.meaning.Vector;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds what a pixel of the scene shows. */
record Picker(SceneState state, Projection projection) {
  private static final double REACH_PIXELS = 10;
  private static final int MOST_POINTS_TRIED = 200_000;

  record TrackHit(Track track, TimedPose pose) {}

  /** The nearer end of the nearest stretch of a track; null if none is in reach. */
  @Nullable TrackHit trackAt(double x, double y) {
    Vector pointer = new Vector(x, y, 0);
    TrackHit best = null;
    double bestPixels = REACH_PIXELS;
    for (Track track : state.tracks()) {
      List<TimedPose> poses = track.trajectory().poses();
      Vector from = null;
      for (int i = 0; i < poses.size(); i++) {
        Vector to = flat(poses.get(i).position());
        if (to != null) {
          Vector back = from == null ? Vector.ZERO : from.minus(to);
          double share =
              back.dot(back) == 0
                  ? 0
                  : Math.clamp(pointer.minus(to).dot(back) / back.dot(back), 0, 1);
          double pixels = pointer.distanceTo(to.plus(back.times(share)));
          if (pixels < bestPixels) {
            bestPixels = pixels;
            best = new TrackHit(track, poses.get(share > 0.5 ? i - 1 : i));
          }
        }
        from = to;
      }
    }
    return best;
  }

  /** A drawn point in reach, or else the ground. Null for the sky. */
  @Nullable Vector pointAt(double x, double y, double floorMetres) {
    Vector pointer = new Vector(x, y, 0);
    ToDoubleFunction<Vector> pixelsAway =
        point -> {
          Vector pixel = flat(point);
          return pixel == null ? Double.POSITIVE_INFINITY : pixel.distanceTo(pointer);
        };
    return Stream.of(
            state.tracks().stream()
                .flatMap(track -> track.trajectory().poses().stream())
                .map(TimedPose::position),
            state.moment().frames().stream().map(axes -> axes.pose().position()),
            state.moment().items().stream().flatMap(item -> item.sample(MOST_POINTS_TRIED)))
        .flatMap(points -> points)
        .filter(point -> pixelsAway.applyAsDouble(point) < REACH_PIXELS)
        .min(Comparator.comparingDouble(pixelsAway))
        .orElseGet(() -> projection.onPlane(x, y, floorMetres));
  }

  private @Nullable Vector flat(Vector point) {
    Vector pixel = projection.pixelOf(point);
    return pixel == null ? null : new Vector(pixel.x(), pixel.y(), 0);
  }
}

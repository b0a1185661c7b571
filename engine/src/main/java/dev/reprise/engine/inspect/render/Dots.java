package dev.reprise.engine.inspect.render;

import dev.reprise.engine.meaning.Pose;
import dev.reprise.engine.meaning.Vector;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finite points, stored as floats around an origin so that a million are quick to draw. */
public final class Dots {
  final Vector origin;
  final float[] x;
  final float[] y;
  final float[] z;
  private final int size;

  /** Leaves out the points that are not finite. */
  public Dots(int count, IntFunction<Vector> points) {
    x = new float[count];
    y = new float[count];
    z = new float[count];
    Vector first = null;
    int kept = 0;
    for (int i = 0; i < count; i++) {
      Vector point = points.apply(i);
      if (point.isFinite()) {
        // Only coordinates such as UTM's need an origin, and a float holds no wild value anyway.
        first =
            first != null
                ? first
                : point.length() < 1e4 || point.length() > 1e8 ? Vector.ZERO : point;
        x[kept] = (float) (point.x() - first.x());
        y[kept] = (float) (point.y() - first.y());
        z[kept] = (float) (point.z() - first.z());
        kept += Float.isFinite(x[kept] + y[kept] + z[kept]) ? 1 : 0;
      }
    }
    origin = first == null ? Vector.ZERO : first;
    size = kept;
  }

  public int size() {
    return size;
  }

  public Vector get(int index) {
    return new Vector(origin.x() + x[index], origin.y() + y[index], origin.z() + z[index]);
  }

  /** At most so many points, evenly spread, and moved by the pose. */
  public Stream<Vector> sample(int most, Pose pose) {
    int stride = Math.max(1, Math.ceilDiv(size, most));
    return IntStream.range(0, Math.ceilDiv(size, stride))
        .mapToObj(i -> pose.apply(get(i * stride)));
  }
}

package dev.reprise.engine.inspect.render;

import dev.reprise.engine.meaning.Vector;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finite points, stored as floats around an origin so that a million are quick to draw. */
public final class Dots {
  private static final int HEIGHT_SAMPLES = 1000;
  private static final double LEVEL_METRES = 0.05;

  final Vector origin;
  final float[] x;
  final float[] y;
  final float[] z;
  private final int size;
  private final byte @Nullable [] heights;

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
    heights = shadeByHeight();
  }

  /**
   * For each point, from 0 for the lowest to 255 for the highest, but for outliers. Null if all are
   * level.
   */
  public byte @Nullable [] heights() {
    return heights;
  }

  public int size() {
    return size;
  }

  public Vector get(int index) {
    return new Vector(origin.x() + x[index], origin.y() + y[index], origin.z() + z[index]);
  }

  /** At most so many of some points, evenly spread, and only finite ones. */
  public static Stream<Vector> sample(int count, IntFunction<Vector> points, int most) {
    int stride = Math.max(1, Math.ceilDiv(count, most));
    return IntStream.range(0, Math.ceilDiv(count, stride))
        .mapToObj(i -> points.apply(i * stride))
        .filter(Vector::isFinite);
  }

  private byte @Nullable [] shadeByHeight() {
    int stride = size / HEIGHT_SAMPLES + 1;
    double[] sorted =
        IntStream.range(0, size / stride).mapToDouble(i -> z[i * stride]).sorted().toArray();
    if (sorted.length == 0) {
      return null;
    }
    double low = sorted[sorted.length / 50];
    double span = sorted[sorted.length - 1 - sorted.length / 50] - low;
    if (span < LEVEL_METRES) {
      return null;
    }
    byte[] shades = new byte[size];
    for (int i = 0; i < size; i++) {
      shades[i] = (byte) Math.clamp((long) (255 * (z[i] - low) / span), 0, 255);
    }
    return shades;
  }
}

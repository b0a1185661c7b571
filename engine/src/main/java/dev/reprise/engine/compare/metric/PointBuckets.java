package dev.reprise.engine.compare.metric;

import dev.reprise.engine.meaning.PointCloud;
import dev.reprise.engine.meaning.Vector;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A cloud's finite points, sorted by the cube of space that each lies in. It tells whether any lies
 * within one fixed radius, several times faster than a k-d tree can be built. Where the cubes are
 * too crowded for that, it asks {@link NearestPoints}.
 */
final class PointBuckets {
  private static final int MOST_POINTS_TRIED = 1024;
  private static final double LEAST_CUBE_SIDE = 1e-6;
  private static final double MOST_CUBES = 1L << 50;

  // Neighbouring cubes lie a fixed number of buckets apart, so a pass in bucket order reads memory
  // in order.
  private static final long Y_STRIDE = 0x9E3779B1L;
  private static final long Z_STRIDE = 0x85EBCA77L;

  private final double radius;
  private final double cubesPerMetre;
  private final int mask;

  /** For each bucket its first point, and at the end the number of points. */
  private final int[] starts;

  private final double[] xyz;
  private @Nullable NearestPoints tree;
  private int triesLeft;

  /**
   * @param capacity the same for both clouds, so that their buckets correspond
   */
  PointBuckets(PointCloud.Positions points, double radius, int capacity) {
    this.radius = radius;
    cubesPerMetre = 1 / Math.max(2 * radius, LEAST_CUBE_SIDE);
    mask = Integer.highestOneBit(Math.max(1, capacity)) - 1;
    starts = new int[mask + 2];
    int[] buckets = new int[points.size()];
    for (int i = 0; i < buckets.length; i++) {
      Vector point = points.get(i);
      buckets[i] =
          point.isFinite() ? bucket(cube(point.x()), cube(point.y()), cube(point.z())) : -1;
    }
    for (int bucket : buckets) {
      if (bucket >= 0) {
        starts[bucket]++;
      }
    }
    for (int bucket = 1; bucket < starts.length; bucket++) {
      starts[bucket] += starts[bucket - 1];
    }
    xyz = new double[3 * size()];
    for (int i = 0; i < buckets.length; i++) {
      buckets[i] = buckets[i] < 0 ? -1 : --starts[buckets[i]];
    }
    for (int i = 0; i < buckets.length; i++) {
      if (buckets[i] >= 0) {
        Vector point = points.get(i);
        xyz[3 * buckets[i]] = point.x();
        xyz[3 * buckets[i] + 1] = point.y();
        xyz[3 * buckets[i] + 2] = point.z();
      }
    }
  }

  /**
   * The share of these points that have one of the others within the radius; 1 if there are none.
   */
  double shareNear(PointBuckets others) {
    int near = 0;
    for (int i = 0; i < xyz.length; i += 3) {
      near += others.anyNear(xyz[i], xyz[i + 1], xyz[i + 2]) ? 1 : 0;
    }
    return size() == 0 ? 1 : (double) near / size();
  }

  private int size() {
    return starts[mask + 1];
  }

  private boolean anyNear(double x, double y, double z) {
    triesLeft = MOST_POINTS_TRIED;
    int own = bucket(cube(x), cube(y), cube(z));
    if (anyNearIn(own, x, y, z)) {
      return true;
    }
    double reach = Math.nextUp(radius);
    for (long i = cube(x - reach), lastI = cube(x + reach); i <= lastI; i++) {
      for (long j = cube(y - reach), lastJ = cube(y + reach); j <= lastJ; j++) {
        for (long k = cube(z - reach), lastK = cube(z + reach); k <= lastK; k++) {
          if (bucket(i, j, k) != own && anyNearIn(bucket(i, j, k), x, y, z)) {
            return true;
          }
        }
      }
    }
    return triesLeft < 0 && tree().anyWithin(radius, new Vector(x, y, z));
  }

  private boolean anyNearIn(int bucket, double x, double y, double z) {
    for (int i = 3 * starts[bucket], end = 3 * starts[bucket + 1];
        i < end && --triesLeft >= 0;
        i += 3) {
      double dx = xyz[i] - x;
      double dy = xyz[i + 1] - y;
      double dz = xyz[i + 2] - z;
      if (dx * dx + dy * dy + dz * dz <= radius * radius) {
        return true;
      }
    }
    return false;
  }

  private NearestPoints tree() {
    if (tree == null) {
      tree =
          new NearestPoints(
              IntStream.range(0, size())
                  .mapToObj(i -> new Vector(xyz[3 * i], xyz[3 * i + 1], xyz[3 * i + 2])));
    }
    return tree;
  }

  private long cube(double coordinate) {
    double cubes = Math.floor(coordinate * cubesPerMetre);
    return Math.abs(cubes) < MOST_CUBES
        ? (long) cubes
        : (long) Math.clamp(cubes, -MOST_CUBES, MOST_CUBES);
  }

  private int bucket(long x, long y, long z) {
    return (int) (x + y * Y_STRIDE + z * Z_STRIDE) & mask;
  }
}

package dev.reprise.engine.compare.metric;

import dev.reprise.engine.meaning.Vector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ddogleg.nn.FactoryNearestNeighbor;
import org.ddogleg.nn.NearestNeighbor;
import org.ddogleg.nn.NnData;
import org.ddogleg.nn.alg.KdTreeDistance;
import org.ddogleg.struct.DogArray;

/** Finds the nearest of some finite points, with a k-d tree. For one thread. */
public final class NearestPoints {
  private static final class Euclidean implements KdTreeDistance<Vector> {
    @Override
    public double distance(Vector one, Vector other) {
      return one.squaredDistanceTo(other);
    }

    @Override
    public double valueAt(Vector point, int axis) {
      return switch (axis) {
        case 0 -> point.x();
        case 1 -> point.y();
        default -> point.z();
      };
    }

    @Override
    public int length() {
      return 3;
    }
  }

  private final NearestNeighbor.Search<Vector> search;
  private final NnData<Vector> found = new NnData<>();

  public NearestPoints(Stream<Vector> points) {
    NearestNeighbor<Vector> tree = FactoryNearestNeighbor.kdtree(new Euclidean());
    // A search would visit every copy of a repeated point, and the tree's median search is slow on
    // sorted input.
    List<Vector> distinct = points.distinct().collect(Collectors.toCollection(ArrayList::new));
    Collections.shuffle(distinct, new Random(0));
    tree.setPoints(distinct, false);
    search = tree.createSearch();
  }

  /** At most so many of the nearest points within the radius, in no order. */
  public List<Vector> nearest(Vector point, double radius, int most) {
    DogArray<NnData<Vector>> several = new DogArray<>(NnData::new);
    // The tree compares squares, which round otherwise than the distance does.
    search.findNearest(point, Math.nextUp(radius * radius * (1 + 1e-9)), most, several);
    return several.toList().stream()
        .map(near -> near.point)
        .filter(near -> near.distanceTo(point) <= radius)
        .toList();
  }

  /** Infinite if there are no points. */
  public double distanceFrom(Vector point) {
    return search.findNearest(point, -1, found)
        ? Math.sqrt(found.distance)
        : Double.POSITIVE_INFINITY;
  }

  boolean anyWithin(double radius, Vector point) {
    return search.findNearest(point, Math.nextUp(radius * radius), found)
        && found.distance <= radius * radius;
  }
}

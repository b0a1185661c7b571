package dev.reprise.engine.compare.metric;

import dev.reprise.engine.meaning.Meaning;
import dev.reprise.engine.meaning.MessageFields;
import dev.reprise.engine.meaning.PointCloud;
import dev.reprise.engine.meaning.UnreadableException;
import dev.reprise.engine.meaning.Vector;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The share of a cloud's points that have a point of the other cloud within a radius: the lesser of
 * both directions. Points that are not finite are left out.
 */
public record CloudShare(double radius) implements PackedMetric {
  private static final Optional<Bound> BOUND =
      Optional.of(new Bound("min_share", "", new Range(0, 1), true, false));

  /** Two clouds of this size are indexed within a 256 MB heap. */
  private static final int MAX_POINTS = 3_000_000;

  /** A tree takes an object for each point. */
  private static final int MAX_POINTS_IN_TREE = 750_000;

  @Override
  public String spelling() {
    return "cloud";
  }

  @Override
  public Optional<Bound> bound() {
    return BOUND;
  }

  @Override
  public List<Setting> settings() {
    return List.of(new Setting.Amount("radius", Range.NOT_NEGATIVE, true, radius, CloudShare::new));
  }

  @Override
  public boolean suits(Meaning meaning) {
    return meaning == Meaning.CLOUD;
  }

  @Override
  public String subject() {
    return "the data of a point cloud";
  }

  @Override
  public Set<String> freedFields() {
    return PointCloud.COUNT_FIELDS;
  }

  @Override
  public double measure(MessageFields baseline, MessageFields candidate) {
    if (baseline.hasSameData(candidate)
        && freedFields().stream().allMatch(name -> baseline.whole(name) == candidate.whole(name))) {
      return 1;
    }
    PointCloud.Positions one = PointCloud.read(baseline).positions();
    PointCloud.Positions other = PointCloud.read(candidate).positions();
    if (matchInOrder(one, other)) {
      return 1;
    }
    int points = Math.max(one.size(), other.size());
    if (points > MAX_POINTS) {
      throw new UnreadableException(
          String.format(
              Locale.ROOT,
              "The cloud has %,d points, and `cloud` searches at most %,d.",
              points,
              MAX_POINTS));
    }
    PointBuckets first = new PointBuckets(one, radius, points);
    PointBuckets second = new PointBuckets(other, radius, points);
    return Math.min(first.shareNear(second), second.shareNear(first));
  }

  /**
   * The radius at which the share becomes 1, which is the Hausdorff distance. Infinite if only one
   * cloud has points, and NaN if one has too many.
   *
   * @throws UnreadableException with the reason why they are incomparable
   */
  public static double leastRadius(MessageFields baseline, MessageFields candidate) {
    PointCloud.Positions one = PointCloud.read(baseline).positions();
    PointCloud.Positions other = PointCloud.read(candidate).positions();
    return Math.max(one.size(), other.size()) > MAX_POINTS_IN_TREE
        ? Double.NaN
        : Math.max(farthest(one, other), farthest(other, one));
  }

  private static double farthest(PointCloud.Positions from, PointCloud.Positions to) {
    NearestPoints nearest = new NearestPoints(finite(to));
    return finite(from).mapToDouble(nearest::distanceFrom).max().orElse(0);
  }

  private static Stream<Vector> finite(PointCloud.Positions points) {
    return IntStream.range(0, points.size()).mapToObj(points::get).filter(Vector::isFinite);
  }

  /** Most clouds keep their order, and then no search is needed. */
  private boolean matchInOrder(PointCloud.Positions one, PointCloud.Positions other) {
    boolean match = one.size() == other.size();
    for (int i = 0; match && i < one.size(); i++) {
      Vector point = one.get(i);
      Vector partner = other.get(i);
      match =
          (point.isFinite() && partner.isFinite())
              ? point.squaredDistanceTo(partner) <= radius * radius
              : point.isFinite() == partner.isFinite();
    }
    return match;
  }
}

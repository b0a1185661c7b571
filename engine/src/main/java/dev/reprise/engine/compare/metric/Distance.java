package dev.reprise.engine.compare.metric;

import dev.reprise.engine.meaning.Meaning;
import dev.reprise.engine.meaning.PointCloud;
import dev.reprise.engine.meaning.Vector;
import dev.reprise.mcap.encoding.value.Value;
import java.util.Optional;

/** The Euclidean distance between two points. A coordinate that is the same NaN in both adds 0. */
public record Distance() implements MessageMetric {
  private static final Optional<Bound> BOUND = Bound.threshold("");

  @Override
  public String spelling() {
    return "distance";
  }

  @Override
  public Optional<Bound> bound() {
    return BOUND;
  }

  @Override
  public boolean suits(Meaning meaning) {
    return meaning == Meaning.POINT || meaning == Meaning.POSE_2D;
  }

  @Override
  public String subject() {
    return "a message of x, y and perhaps z";
  }

  @Override
  public boolean judges(String part) {
    return PointCloud.COORDINATES.contains(part);
  }

  @Override
  public double measure(String name, Value baseline, Value candidate) {
    Vector one = Vector.read(baseline);
    Vector other = Vector.read(candidate);
    return new Vector(
            apart(one.x(), other.x()), apart(one.y(), other.y()), apart(one.z(), other.z()))
        .length();
  }

  private static double apart(double one, double other) {
    if (Double.compare(one, other) == 0) {
      return 0;
    }
    return Double.isFinite(one) && Double.isFinite(other) ? one - other : Double.NaN;
  }
}

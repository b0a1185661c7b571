package dev.reprise.engine.inspect.picture;

import dev.reprise.engine.meaning.MessageFields;
import dev.reprise.engine.meaning.PointCloud;
import dev.reprise.engine.meaning.Pose;
import dev.reprise.engine.meaning.Quaternion;
import dev.reprise.engine.meaning.UnreadableException;
import dev.reprise.engine.meaning.Vector;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * The points of a scan or a cloud, in metres. A point that is not there is NaN, and keeps its
 * place.
 */
public final class Points {
  private static final int MAX_POINTS = 1 << 22;

  private final double[] forward;
  private final double[] left;
  private final double[] up;

  private final Vector origin;
  private final Quaternion turn;

  private Points(long count, MessageFields message) {
    if (count > MAX_POINTS) {
      throw new UnreadableException(
          String.format(
              Locale.ROOT, "The frame claims %,d points; the limit is %,d.", count, MAX_POINTS));
    }
    forward = new double[(int) count];
    left = new double[(int) count];
    up = new double[(int) count];
    Pose pose = Pose.read(message.message().get("pose"));
    origin = pose.position();
    turn = pose.orientation().normalized();
  }

  public static Points ofScan(MessageFields scan) {
    // A MultiEchoLaserScan has a list of echoes for each beam.
    List<MessageFields> beams = scan.messages("ranges");
    double[] ranges =
        beams.isEmpty()
            ? scan.numbers("ranges")
            : beams.stream()
                .mapToDouble(beam -> beam.has("echoes[0]") ? beam.number("echoes[0]") : Double.NaN)
                .toArray();
    boolean ros = scan.has("angle_increment");
    double startRadians = scan.number(ros ? "angle_min" : "start_angle");
    double stepRadians =
        ros
            ? scan.number("angle_increment")
            : (scan.number("end_angle") - startRadians) / Math.max(1, ranges.length - 1);
    double least = scan.number("range_min");
    double most = scan.number("range_max") > 0 ? scan.number("range_max") : Double.MAX_VALUE;
    Points points = new Points(ranges.length, scan);
    for (int i = 0; i < ranges.length; i++) {
      double range = ranges[i] >= least && ranges[i] <= most ? ranges[i] : Double.NaN;
      double angle = startRadians + i * stepRadians;
      points.set(i, new Vector(range * Math.cos(angle), range * Math.sin(angle), 0));
    }
    return points;
  }

  public static Points ofCloud(MessageFields cloud) {
    PointCloud packed = PointCloud.read(cloud);
    Points points = new Points(packed.size(), cloud);
    PointCloud.Positions positions = packed.positions();
    for (int i = 0; i < points.size(); i++) {
      points.set(i, positions.get(i));
    }
    return points;
  }

  public int size() {
    return forward.length;
  }

  public Vector get(int index) {
    return new Vector(forward[index], left[index], up[index]);
  }

  public double forwardMetres(int index) {
    return forward[index];
  }

  public double leftMetres(int index) {
    return left[index];
  }

  public boolean isThere(int index) {
    return Double.isFinite(forward[index] + left[index]);
  }

  /** How many points lie elsewhere, by index, or are in only one of the two. */
  public long movedFrom(Points other) {
    int common = Math.min(size(), other.size());
    return IntStream.range(0, common)
            .filter(
                i ->
                    (isThere(i) || other.isThere(i))
                        && (forward[i] != other.forward[i] || left[i] != other.left[i]))
            .count()
        + Math.abs(size() - other.size());
  }

  private void set(int index, Vector point) {
    Vector placed = origin.plus(turn.rotate(point));
    forward[index] = placed.x();
    left[index] = placed.y();
    up[index] = placed.z();
  }
}

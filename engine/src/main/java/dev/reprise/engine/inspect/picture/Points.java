package dev.reprise.engine.inspect.picture;

import dev.reprise.engine.inspect.render.Dots;
import dev.reprise.engine.meaning.MessageFields;
import dev.reprise.engine.meaning.PointCloud;
import dev.reprise.engine.meaning.Pose;
import dev.reprise.engine.meaning.Quaternion;
import dev.reprise.engine.meaning.UnreadableException;
import dev.reprise.engine.meaning.Vector;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;

/**
 * The points of a scan or a cloud, in metres. A point that is not there is NaN, and keeps its
 * place.
 */
public final class Points {
  private static final int MAX_POINTS = 1 << 22;

  private final int size;
  private final IntFunction<Vector> points;
  private final Vector origin;
  private final Quaternion turn;

  private Points(int size, IntFunction<Vector> points, MessageFields message) {
    if (size > MAX_POINTS) {
      throw new UnreadableException(
          String.format(
              Locale.ROOT, "The frame claims %,d points; the limit is %,d.", size, MAX_POINTS));
    }
    this.size = size;
    this.points = points;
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
    return new Points(
        ranges.length,
        i -> {
          double range = ranges[i] >= least && ranges[i] <= most ? ranges[i] : Double.NaN;
          double angle = startRadians + i * stepRadians;
          return new Vector(range * Math.cos(angle), range * Math.sin(angle), 0);
        },
        scan);
  }

  /** It refers to the frame's bytes. */
  public static Points ofCloud(MessageFields cloud) {
    PointCloud packed = PointCloud.read(cloud);
    return new Points(packed.size(), packed.positions()::get, cloud);
  }

  public Vector get(int index) {
    return origin.plus(turn.rotate(points.apply(index)));
  }

  public Dots dots() {
    return new Dots(size, this::get);
  }
}

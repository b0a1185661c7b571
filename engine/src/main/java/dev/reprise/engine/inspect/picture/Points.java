package dev.reprise.engine.inspect.picture;

import dev.reprise.mcap.encoding.value.Bits;
import dev.reprise.mcap.schema.Primitive;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A scan or a cloud seen from above, in metres. A point that is not there is NaN, and keeps its
 * place.
 */
public final class Points {
  private static final int MAX_POINTS = 1 << 22;

  private static final List<Primitive> ROS_TYPES =
      List.of(
          Primitive.INT8,
          Primitive.UINT8,
          Primitive.INT16,
          Primitive.UINT16,
          Primitive.INT32,
          Primitive.UINT32,
          Primitive.FLOAT32,
          Primitive.FLOAT64);
  private static final List<Primitive> FOXGLOVE_TYPES =
      List.of(
          Primitive.UINT8,
          Primitive.INT8,
          Primitive.UINT16,
          Primitive.INT16,
          Primitive.UINT32,
          Primitive.INT32,
          Primitive.FLOAT32,
          Primitive.FLOAT64);

  private record Coordinate(Primitive type, long offset) {}

  private final double[] forward;
  private final double[] left;

  /** The rows of the pose's rotation and translation that give x and y. */
  private final double[] pose;

  private Points(long count, MessageFields message) {
    if (count > MAX_POINTS) {
      throw new UndrawableException(
          String.format(
              Locale.ROOT, "The frame claims %,d points; the limit is %,d.", count, MAX_POINTS));
    }
    forward = new double[(int) count];
    left = new double[(int) count];
    double x = message.number("pose.orientation.x");
    double y = message.number("pose.orientation.y");
    double z = message.number("pose.orientation.z");
    double w = message.number("pose.orientation.w");
    pose =
        new double[] {
          1 - 2 * (y * y + z * z),
          2 * (x * y - z * w),
          2 * (x * z + y * w),
          message.number("pose.position.x"),
          2 * (x * y + z * w),
          1 - 2 * (x * x + z * z),
          2 * (y * z - x * w),
          message.number("pose.position.y")
        };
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
      points.set(i, range * Math.cos(angle), range * Math.sin(angle), 0);
    }
    return points;
  }

  public static Points ofCloud(MessageFields cloud) {
    boolean ros = cloud.has("point_step");
    MemorySegment data = cloud.bytes("data");
    long pointBytes = cloud.whole(ros ? "point_step" : "point_stride");
    long columns = ros ? cloud.whole("width") : data.byteSize() / Math.max(1, pointBytes);
    long rows = ros ? cloud.whole("height") : 1;
    if (columns <= 0 || rows <= 0) {
      return new Points(0, cloud);
    }
    double rowBytes =
        Math.max((double) cloud.whole("row_step"), (double) columns * (double) pointBytes);
    if (pointBytes <= 0
        || (double) (rows - 1) * rowBytes + (double) columns * (double) pointBytes
            > (double) data.byteSize()) {
      throw new UndrawableException(
          String.format(
              Locale.ROOT,
              "data has %,d B, which is not %,d × %,d points of %d B.",
              data.byteSize(),
              columns,
              rows,
              pointBytes));
    }
    Coordinate x = coordinate(cloud, "x", ros, pointBytes);
    Coordinate y = coordinate(cloud, "y", ros, pointBytes);
    Coordinate z = ros ? null : coordinate(cloud, "z", false, pointBytes);
    if (x == null || y == null) {
      throw new UndrawableException("The cloud has no x and y fields to draw.");
    }
    ByteOrder order = cloud.order();
    Points points = new Points(rows * columns, cloud);
    for (int i = 0; i < points.size(); i++) {
      long start = i / columns * (long) rowBytes + i % columns * pointBytes;
      points.set(
          i,
          read(x, data, start, order),
          read(y, data, start, order),
          z == null ? 0 : read(z, data, start, order));
    }
    return points;
  }

  public int size() {
    return forward.length;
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

  private void set(int index, double x, double y, double z) {
    forward[index] = pose[0] * x + pose[1] * y + pose[2] * z + pose[3];
    left[index] = pose[4] * x + pose[5] * y + pose[6] * z + pose[7];
  }

  private static @Nullable Coordinate coordinate(
      MessageFields cloud, String name, boolean ros, long pointBytes) {
    for (MessageFields field : cloud.messages("fields")) {
      if (field.text("name").equals(name)) {
        List<Primitive> types = ros ? ROS_TYPES : FOXGLOVE_TYPES;
        long code = field.whole(ros ? "datatype" : "type");
        long offset = field.whole("offset");
        if (code < 1
            || code > types.size()
            || offset < 0
            || offset > pointBytes - types.get((int) code - 1).sizeBytes()) {
          throw new UndrawableException(
              String.format(
                  Locale.ROOT,
                  "The field %s, of type %d at offset %d, is no number within a point of %d B.",
                  name,
                  code,
                  offset,
                  pointBytes));
        }
        return new Coordinate(types.get((int) code - 1), offset);
      }
    }
    return null;
  }

  private static double read(
      Coordinate coordinate, MemorySegment data, long pointOffset, ByteOrder order) {
    return Bits.toDouble(
        coordinate.type(),
        Bits.read(coordinate.type(), data, pointOffset + coordinate.offset(), order));
  }
}

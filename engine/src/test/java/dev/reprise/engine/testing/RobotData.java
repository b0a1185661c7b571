package dev.reprise.engine.testing;

import dev.reprise.engine.meaning.Pose;
import dev.reprise.engine.meaning.Quaternion;
import dev.reprise.engine.meaning.Vector;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;

/**
 * Definitions and frames for {@link TwoRuns}, in the shapes of ROS's types and under other names.
 */
public final class RobotData {
  public static final String STAMPED = "When stamp\n--- When\nint32 sec\nuint32 nanosec\n";
  public static final String POSE =
      """
      Where pose
      --- Where
      Xyz position
      Turn orientation
      --- Xyz
      float64 x
      float64 y
      float64 z
      --- Turn
      float64 x
      float64 y
      float64 z
      float64 w
      """;
  public static final String CLOUD =
      """
      uint32 height
      uint32 width
      Field[] fields
      uint32 point_step
      uint32 row_step
      uint8[] data
      --- Field
      string name
      uint32 offset
      uint8 datatype
      uint32 count
      """;
  public static final String IMAGE =
      "uint32 height\nuint32 width\nstring encoding\nuint32 step\nuint8[] data\n";
  public static final String COMPRESSED_IMAGE = "string format\nuint8[] data\n";
  public static final String GRID =
      "Info info\nint8[] data\n--- Info\nfloat32 resolution\nuint32 width\nuint32 height\n";

  /** A point of {@link #cloud}: float32 x, y and z, a uint8 ring, and three bytes of padding. */
  public static final int POINT_BYTES = 16;

  private RobotData() {}

  public static List<Object[]> frame(Object... fields) {
    return List.<Object[]>of(fields);
  }

  public static List<Object[]> stamp(int seconds, long nanoseconds) {
    return frame((Object) new Object[] {seconds, nanoseconds});
  }

  public static List<Object[]> poses(int count, IntFunction<Pose> pose) {
    return IntStream.range(0, count).mapToObj(pose).map(RobotData::fields).toList();
  }

  public static Pose planar(double x, double y, double yawRadians) {
    return new Pose(new Vector(x, y, 0), Quaternion.ofYaw(yawRadians));
  }

  /** The data of a cloud with these x, y and z in turn. */
  public static byte[] points(float... xyz) {
    ByteBuffer data =
        ByteBuffer.allocate(xyz.length / 3 * POINT_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    for (int i = 0; i < xyz.length; i += 3) {
      data.putFloat(xyz[i]).putFloat(xyz[i + 1]).putFloat(xyz[i + 2]).putInt(0);
    }
    return data.array();
  }

  public static List<Object[]> cloud(byte[] points) {
    List<Object[]> fields =
        List.of(
            new Object[] {"x", 0L, 7, 1L},
            new Object[] {"y", 4L, 7, 1L},
            new Object[] {"z", 8L, 7, 1L},
            new Object[] {"ring", 12L, 2, 1L});
    return frame(
        1L,
        (long) points.length / POINT_BYTES,
        fields,
        (long) POINT_BYTES,
        (long) points.length,
        points);
  }

  public static List<Object[]> image(int width, int height, String encoding, byte[] data) {
    return frame((long) height, (long) width, encoding, (long) data.length / height, data);
  }

  public static byte[] floats(float... values) {
    ByteBuffer data =
        ByteBuffer.allocate(values.length * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    data.asFloatBuffer().put(values);
    return data.array();
  }

  public static byte[] grey(int width, int height, IntBinaryOperator level) {
    byte[] data = new byte[width * height];
    for (int i = 0; i < data.length; i++) {
      data[i] = (byte) level.applyAsInt(i % width, i / width);
    }
    return data;
  }

  public static byte[] png(int width, int height, IntBinaryOperator level) throws IOException {
    BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_BYTE_GRAY);
    image.getRaster().setDataElements(0, 0, width, height, grey(width, height, level));
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    ImageIO.write(image, "png", file);
    return file.toByteArray();
  }

  /** A square of cells of 0.05 m. */
  public static List<Object[]> grid(int side, IntBinaryOperator cell) {
    int[] cells =
        IntStream.range(0, side * side).map(i -> cell.applyAsInt(i % side, i / side)).toArray();
    return frame(new Object[] {0.05f, (long) side, (long) side}, cells);
  }

  private static Object[] fields(Pose pose) {
    Vector at = pose.position();
    Quaternion turn = pose.orientation();
    return new Object[] {
      new Object[] {
        new Object[] {at.x(), at.y(), at.z()}, new Object[] {turn.x(), turn.y(), turn.z(), turn.w()}
      }
    };
  }
}

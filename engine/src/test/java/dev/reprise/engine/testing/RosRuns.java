package dev.reprise.engine.testing;

import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.mcap.schema.TypeCatalog;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Two recordings of one topic, {@code /t}, of a built-in ROS type at 10 Hz. */
public final class RosRuns {
  private static final int PERIOD_MS = 100;

  public final DiffRequest request;

  public RosRuns(
      Path root,
      String type,
      int frames,
      IntFunction<Object[]> baseline,
      IntFunction<Object[]> candidate)
      throws IOException {
    Path folder = Files.createTempDirectory(root, "runs");
    request = DiffRequest.plain(folder.resolve("a.mcap"), folder.resolve("b.mcap"));
    write(request.baseline(), type, frames, baseline);
    write(request.candidate(), type, frames, candidate);
  }

  public Verdict judge(String toleranceYaml) throws IOException {
    Path file =
        toleranceYaml.isEmpty()
            ? null
            : Files.writeString(request.baseline().resolveSibling("t.yaml"), toleranceYaml);
    return TwoRuns.diff(request, file);
  }

  public static Object[] header(long stampNs) {
    return new Object[] {
      new Object[] {(int) (stampNs / 1_000_000_000), stampNs % 1_000_000_000}, "map"
    };
  }

  /** A geometry_msgs/PoseStamped. */
  public static Object[] pose(long stampNs, double x, double yawRadians) {
    Object[] turn = {0.0, 0.0, Math.sin(yawRadians / 2), Math.cos(yawRadians / 2)};
    return new Object[] {header(stampNs), new Object[] {new Object[] {x, 0.0, 0.0}, turn}};
  }

  /** A sensor_msgs/LaserScan. */
  public static Object[] scan(float... ranges) {
    return new Object[] {header(0), 0f, 1f, 0.1f, 0f, 0f, 0.1f, 3.5f, ranges, new float[0]};
  }

  /** A sensor_msgs/PointCloud2 with a float field for each letter of the names. */
  public static Object[] cloud(String names, float... values) {
    ByteBuffer data = ByteBuffer.allocate(4 * values.length).order(ByteOrder.LITTLE_ENDIAN);
    data.asFloatBuffer().put(values);
    List<Object[]> fields =
        IntStream.range(0, names.length())
            .mapToObj(i -> new Object[] {names.substring(i, i + 1), 4L * i, 7, 1L})
            .toList();
    return new Object[] {
      header(0),
      1L,
      (long) (values.length / names.length()),
      fields,
      false,
      4L * names.length(),
      4L * values.length,
      data.array(),
      true
    };
  }

  /** A sensor_msgs/Image of 16 by 16 grey pixels. */
  public static Object[] image(IntUnaryOperator pixel) {
    byte[] data = new byte[256];
    IntStream.range(0, data.length).forEach(i -> data[i] = (byte) pixel.applyAsInt(i));
    return new Object[] {header(0), 16L, 16L, "mono8", 0, 16L, data};
  }

  private static void write(Path file, String type, int frames, IntFunction<Object[]> fields) {
    try (Bag bag = new Bag(file)) {
      bag.topic("/t", TypeCatalog.builtIn().resolve(type));
      IntStream.range(0, frames).forEach(i -> bag.add("/t", (long) i * PERIOD_MS, fields.apply(i)));
    }
  }
}

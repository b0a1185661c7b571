package dev.reprise.engine.compare.metric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.reprise.engine.meaning.PackedData;
import dev.reprise.engine.meaning.PackedField;
import dev.reprise.engine.meaning.PointCloud;
import dev.reprise.engine.meaning.Pose;
import dev.reprise.engine.meaning.Quaternion;
import dev.reprise.engine.meaning.Raster;
import dev.reprise.engine.meaning.Vector;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.schema.Primitive;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** The quick ways to compute a metric give what its definition gives. */
class MetricPropertiesTest {
  private static Vector vector(Random random) {
    return new Vector(random.nextGaussian(), random.nextGaussian(), random.nextGaussian());
  }

  private static Pose pose(Random random) {
    return new Pose(
        vector(random),
        new Quaternion(
            random.nextGaussian(),
            random.nextGaussian(),
            random.nextGaussian(),
            random.nextGaussian()));
  }

  private static PointCloud.Positions positions(List<Vector> points) {
    double[] xyz =
        points.stream()
            .flatMapToDouble(point -> DoubleStream.of(point.x(), point.y(), point.z()))
            .toArray();
    PackedData data =
        new PackedData(
            new Value.Null(0, 0),
            MemorySegment.ofArray(xyz),
            ByteOrder.nativeOrder(),
            1,
            points.size(),
            24,
            24 * points.size());
    IntFunction<PackedField> axis =
        startByte -> new PackedField("", Primitive.FLOAT64, data, startByte, 1);
    return new PointCloud.Positions(points.size(), axis.apply(0), axis.apply(8), axis.apply(16));
  }

  @Property(seed = "18", tries = 40, shrinking = net.jqwik.api.ShrinkingMode.OFF)
  void bucketsFindTheNeighboursThatTryingEveryPointFinds(@ForAll long seed) {
    Random random = new Random(seed);
    // A small spread crowds the cubes, so that the k-d tree is asked.
    double spread = random.nextBoolean() ? 0.02 : 3;
    double radius = List.of(0.0, 0.3, 1.0, Double.POSITIVE_INFINITY).get(random.nextInt(4));
    List<Vector> others =
        Stream.generate(() -> vector(random).times(spread))
            .limit(1 + random.nextInt(4000))
            .toList();
    List<Vector> points =
        Stream.concat(
                Stream.of(others.getFirst()), Stream.generate(() -> vector(random)).limit(100))
            .toList();
    long near =
        points.stream()
            .filter(point -> others.stream().anyMatch(other -> point.distanceTo(other) <= radius))
            .count();
    assertThat(
            new PointBuckets(positions(points), radius, 4000)
                .shareNear(new PointBuckets(positions(others), radius, 4000)))
        .isEqualTo((double) near / points.size());
  }

  @Property(seed = "18", tries = 100, shrinking = net.jqwik.api.ShrinkingMode.OFF)
  void alignmentUndoesAnyMoveAndScaleButNoMirror(@ForAll long seed) {
    Random random = new Random(seed);
    Pose move = pose(random);
    double scale = 0.5 + random.nextDouble();
    List<Pose> run = Stream.generate(() -> pose(random)).limit(20).toList();
    List<PosePair> moved =
        run.stream()
            .map(
                pose ->
                    new PosePair(
                        pose,
                        move.times(new Pose(pose.position().times(scale), pose.orientation()))))
            .toList();
    TrajectorySettings sim3 = new TrajectorySettings(1, Statistic.MAX, Alignment.SIM3);
    for (TrajectoryMetric metric :
        List.of(
            new AbsolutePoseError(sim3),
            new RelativePoseError(sim3, 3, RelativePoseError.Unit.FRAMES))) {
      assertThat(Statistic.MAX.of(metric.measure(moved).metres())).isLessThan(1e-9);
      assertThat(Statistic.MAX.of(metric.measure(moved).radians())).isLessThan(1e-9);
    }
    List<PosePair> mirrored =
        run.stream()
            .map(
                pose -> new PosePair(pose, new Pose(pose.position().times(-1), pose.orientation())))
            .toList();
    assertThat(Statistic.MAX.of(new AbsolutePoseError(sim3).measure(mirrored).metres()))
        .isGreaterThan(0.1);
  }

  @Property(seed = "18", tries = 15, shrinking = net.jqwik.api.ShrinkingMode.OFF)
  void ssimEqualsItsDefinitionInColour(@ForAll long seed) {
    Random random = new Random(seed);
    int width = 11 + random.nextInt(9);
    int height = 11 + random.nextInt(9);
    int[] one = random.ints(3L * width * height, 0, 256).toArray();
    int[] other =
        Arrays.stream(one)
            .map(level -> Math.clamp(level + random.nextInt(81) - 40, 0, 255))
            .toArray();
    Raster baseline =
        new Raster(
            width, height, "", 3, 255, (x, y, channel) -> one[3 * (y * width + x) + channel], null);
    Raster candidate =
        new Raster(
            width,
            height,
            "",
            3,
            255,
            (x, y, channel) -> other[3 * (y * width + x) + channel],
            null);
    double sum = 0;
    for (int channel = 0; channel < 3; channel++) {
      for (int y = 5; y < height - 5; y++) {
        for (int x = 5; x < width - 5; x++) {
          sum += similarity(baseline, candidate, x, y, channel);
        }
      }
    }
    assertThat(new Ssim(Ssim.Over.IMAGE).measure(baseline, candidate, 255))
        .isCloseTo(sum / (3 * (width - 10) * (height - 10)), within(1e-5));
  }

  private static double similarity(Raster baseline, Raster candidate, int x, int y, int channel) {
    double[] sums = new double[6];
    for (int dy = -5; dy <= 5; dy++) {
      for (int dx = -5; dx <= 5; dx++) {
        double b = baseline.samples().at(x + dx, y + dy, channel);
        double c = candidate.samples().at(x + dx, y + dy, channel);
        double[] terms = {1, b, c, b * b, c * c, b * c};
        for (int i = 0; i < terms.length; i++) {
          sums[i] += terms[i] * Math.exp(-(dx * dx + dy * dy) / 4.5);
        }
      }
    }
    double[] means = Arrays.stream(sums).map(sum -> sum / sums[0]).toArray();
    double product = means[1] * means[2];
    double squares = means[1] * means[1] + means[2] * means[2];
    return (2 * product + 6.5025)
        * (2 * (means[5] - product) + 58.5225)
        / ((squares + 6.5025) * (means[3] + means[4] - squares + 58.5225));
  }
}

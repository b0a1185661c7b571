package dev.reprise.benchmarks;

import dev.reprise.engine.compare.match.Matching;
import dev.reprise.engine.compare.measure.FrameMeasurer;
import dev.reprise.engine.compare.measure.MeasureOptions;
import dev.reprise.engine.compare.measure.TopicProbes;
import dev.reprise.engine.compare.metric.CloudShare;
import dev.reprise.engine.compare.metric.Metric;
import dev.reprise.engine.compare.metric.Psnr;
import dev.reprise.engine.compare.metric.Ssim;
import dev.reprise.engine.meaning.Meaning;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.encoding.Decoders;
import dev.reprise.mcap.encoding.Decoding;
import dev.reprise.mcap.encoding.cdr.CdrEncoder;
import dev.reprise.mcap.encoding.value.Encoder;
import dev.reprise.mcap.schema.TypeCatalog;
import java.lang.foreign.MemorySegment;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The processor time of the costly metrics on one pair of frames, from their bytes. That includes
 * finding the fields that differ.
 */
public final class MetricCosts {
  private static final int POINTS = 130_000;
  private static final int POINT_BYTES = 16;
  private static final int BEAMS = 64;
  private static final int WIDTH = 1920;
  private static final int HEIGHT = 1080;
  private static final int WARM_UP_RUNS = 8;
  private static final int RUNS = 9;

  private MetricCosts() {}

  public static void main(String[] arguments) {
    System.out.println("| Work | Processor time | Value |\n|---|---|---|");
    clouds("in order", POINTS, false, 0);
    clouds("shuffled", POINTS, true, 0);
    clouds("shuffled", 10 * POINTS, true, 0);
    clouds("0.5 m apart", POINTS, true, 0.5f);
    for (Metric metric : List.of(new Ssim(Ssim.Over.TILE), new Psnr())) {
      images(metric, "mono8", 1);
      images(metric, "rgb8", 3);
    }
  }

  private static void clouds(String how, int points, boolean shuffled, float liftMetres) {
    List<Integer> order = IntStream.range(0, points).boxed().collect(Collectors.toList());
    @Nullable Object[] baseline = sweep(order, 0, new SplittableRandom(1));
    if (shuffled) {
      Collections.shuffle(order, new SplittableRandom(2));
    }
    time(
        String.format(Locale.ROOT, "`cloud`, %,d points, %s", points, how),
        new CloudShare(0.02),
        "sensor_msgs/PointCloud2",
        baseline,
        sweep(order, liftMetres, new SplittableRandom(3)));
  }

  /** A spinning lidar's view of a floor and an uneven wall, with up to 5 mm of noise. */
  private static @Nullable Object[] sweep(
      List<Integer> order, float liftMetres, SplittableRandom noise) {
    ByteBuffer data =
        ByteBuffer.allocate(order.size() * POINT_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    for (int point : order) {
      double azimuth = Math.TAU * point / order.size();
      double elevation = -0.4 + 0.008 * (point % BEAMS);
      double wall = 20 + 8 * Math.sin(5 * azimuth);
      double range =
          (elevation < 0 ? Math.min(wall, -1.8 / Math.tan(elevation)) : wall)
              + noise.nextDouble(-0.005, 0.005);
      data.putFloat((float) (range * Math.cos(azimuth)))
          .putFloat((float) (range * Math.sin(azimuth)));
      data.putFloat((float) (range * Math.tan(elevation)) + liftMetres).putFloat(point % 256);
    }
    List<String> names = List.of("x", "y", "z", "intensity");
    List<Object[]> fields =
        names.stream().map(name -> new Object[] {name, 4L * names.indexOf(name), 7, 1L}).toList();
    return new @Nullable Object[] {
      null,
      1L,
      (long) order.size(),
      fields,
      false,
      (long) POINT_BYTES,
      (long) data.capacity(),
      data.array(),
      true
    };
  }

  private static void images(Metric metric, String encoding, int channels) {
    time(
        "`" + metric.spelling() + "`, 1080p " + encoding,
        metric,
        "sensor_msgs/Image",
        image(encoding, channels, new SplittableRandom(1)),
        image(encoding, channels, new SplittableRandom(2)));
  }

  private static @Nullable Object[] image(String encoding, int channels, SplittableRandom noise) {
    byte[] data = new byte[WIDTH * HEIGHT * channels];
    for (int i = 0; i < data.length; i++) {
      data[i] = (byte) (i / channels % WIDTH / 8 + noise.nextInt(8));
    }
    return new @Nullable Object[] {
      null, (long) HEIGHT, (long) WIDTH, encoding, 0, (long) WIDTH * channels, data
    };
  }

  private static void time(
      String work,
      Metric metric,
      String type,
      @Nullable Object[] baseline,
      @Nullable Object[] candidate) {
    Encoder encoder = new CdrEncoder(TypeCatalog.builtIn().resolve(type));
    Channel channel = new Channel(0, "/t", encoder.messageEncoding(), encoder.schema(), Map.of());
    Decoding decoding = Decoders.standalone(channel, TypeCatalog.builtIn());
    Frame one =
        new Frame(
            channel,
            0,
            0,
            0,
            MemorySegment.ofArray(encoder.encode(baseline, 0, 0)),
            Frame.NOT_STORED);
    Frame other =
        new Frame(
            channel,
            0,
            0,
            0,
            MemorySegment.ofArray(encoder.encode(candidate, 0, 0)),
            Frame.NOT_STORED);
    FrameMeasurer measurer =
        new FrameMeasurer(
            _ -> decoding,
            _ -> decoding,
            MeasureOptions.EVERY_BYTE,
            new TopicProbes(field -> field.equals(Meaning.DATA) ? Set.of(metric) : Set.of(), false),
            "",
            Matching.BY_POSITION);
    long[] timesNs = new long[RUNS];
    double value = Double.NaN;
    for (int run = -WARM_UP_RUNS; run < RUNS; run++) {
      long startNs = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
      value = measurer.measure(one, other, true).measures().getFirst().value(metric);
      timesNs[Math.max(0, run)] =
          ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - startNs;
    }
    Arrays.sort(timesNs);
    System.out.printf(
        Locale.ROOT, "| %s | %.0f ms | %.4f |%n", work, timesNs[RUNS / 2] / 1e6, value);
  }
}

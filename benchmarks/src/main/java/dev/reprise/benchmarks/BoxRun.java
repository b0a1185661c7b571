package dev.reprise.benchmarks;

import dev.reprise.mcap.container.mcap.Compression;
import dev.reprise.mcap.container.mcap.write.McapWriter;
import dev.reprise.mcap.container.mcap.write.WriterOptions;
import dev.reprise.mcap.encoding.cdr.CdrEncoder;
import dev.reprise.mcap.encoding.value.Encoder;
import dev.reprise.mcap.schema.TypeCatalog;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * Writes 50 frames of noisy boxes on each of {@code /t0}, {@code /t1} and so on. Arguments: FILE
 * TOPICS BOXES SEED.
 */
public final class BoxRun {
  private static final int FRAMES = 50;
  private static final int BOXES_IN_A_ROW = 100;
  private static final long PERIOD_NS = 10_000_000;

  private BoxRun() {}

  public static void main(String[] arguments) {
    int topics = Integer.parseInt(arguments[1]);
    int boxes = Integer.parseInt(arguments[2]);
    SplittableRandom noise = new SplittableRandom(Long.parseLong(arguments[3]));
    Encoder encoder = new CdrEncoder(TypeCatalog.builtIn().resolve("std_msgs/Float64MultiArray"));
    WriterOptions options = new WriterOptions("ros2", "benchmark", Compression.NONE, 768 << 10);
    try (McapWriter file = McapWriter.create(Path.of(arguments[0]), options)) {
      for (int topic = 0; topic < topics; topic++) {
        file.addChannel("/t" + topic, encoder.messageEncoding(), encoder.schema(), Map.of());
      }
      for (int frame = 0; frame < FRAMES; frame++) {
        for (int topic = 0; topic < topics; topic++) {
          Object[] layout = {List.of(), 0L};
          byte[] message = encoder.encode(new Object[] {layout, boxes(boxes, noise)}, 0, 0);
          long timeNs = frame * PERIOD_NS;
          file.write(topic, frame, timeNs, timeNs, MemorySegment.ofArray(message));
        }
      }
      file.finish();
    }
  }

  /** In rows, each overlapping its neighbours, as x, y, w and h. */
  private static double[] boxes(int count, SplittableRandom noise) {
    double[] numbers = new double[4 * count];
    for (int box = 0; box < count; box++) {
      int row = box / BOXES_IN_A_ROW;
      numbers[4 * box] = 15.0 * (box % BOXES_IN_A_ROW) + noise.nextDouble();
      numbers[4 * box + 1] = 15.0 * row + noise.nextDouble();
      numbers[4 * box + 2] = 20;
      numbers[4 * box + 3] = 20;
    }
    return numbers;
  }
}

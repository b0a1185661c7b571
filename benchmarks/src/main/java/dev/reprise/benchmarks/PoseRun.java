package dev.reprise.benchmarks;

import dev.reprise.mcap.container.mcap.Compression;
import dev.reprise.mcap.container.mcap.write.McapWriter;
import dev.reprise.mcap.container.mcap.write.WriterOptions;
import dev.reprise.mcap.encoding.cdr.CdrEncoder;
import dev.reprise.mcap.encoding.value.Encoder;
import dev.reprise.mcap.schema.TypeCatalog;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.Map;
import java.util.SplittableRandom;

/** Writes a run of noisy poses on {@code /pose}. Arguments: FILE POSES SEED. */
public final class PoseRun {
  private static final long PERIOD_NS = 10_000_000;

  private PoseRun() {}

  public static void main(String[] arguments) {
    SplittableRandom noise = new SplittableRandom(Long.parseLong(arguments[2]));
    Encoder encoder = new CdrEncoder(TypeCatalog.builtIn().resolve("geometry_msgs/Pose"));
    WriterOptions options = new WriterOptions("ros2", "benchmark", Compression.NONE, 768 << 10);
    try (McapWriter file = McapWriter.create(Path.of(arguments[0]), options)) {
      int channel = file.addChannel("/pose", encoder.messageEncoding(), encoder.schema(), Map.of());
      for (int i = 0, poses = Integer.parseInt(arguments[1]); i < poses; i++) {
        double heading = i * 1e-3 + noise.nextGaussian(0, 1e-4);
        Object[] position = {
          50 * Math.sin(heading), -50 * Math.cos(heading), noise.nextGaussian(0, 0.01)
        };
        Object[] orientation = {0.0, 0.0, Math.sin(heading / 2), Math.cos(heading / 2)};
        byte[] pose = encoder.encode(new Object[] {position, orientation}, 0, 0);
        file.write(channel, i, i * PERIOD_NS, i * PERIOD_NS, MemorySegment.ofArray(pose));
      }
      file.finish();
    }
  }
}

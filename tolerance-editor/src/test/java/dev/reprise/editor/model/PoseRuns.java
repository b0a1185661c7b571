package dev.reprise.editor.model;

import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.mcap.container.mcap.Compression;
import dev.reprise.mcap.container.mcap.write.McapWriter;
import dev.reprise.mcap.container.mcap.write.WriterOptions;
import dev.reprise.mcap.encoding.cdr.CdrEncoder;
import dev.reprise.mcap.encoding.value.Encoder;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.MsgText;
import dev.reprise.mcap.schema.TypeCatalog;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Two runs of {@code /pose}, whose candidate drifts, and of {@code /objects}, which it reorders.
 */
public final class PoseRuns {
  private static final int FRAMES = 60;
  private static final MessageType OBJECTS =
      MsgText.parse(
          "test_msgs/Objects",
          "Item[] objects\n"
              + "=".repeat(80)
              + "\nMSG: test_msgs/Item\nint32 id\nfloat64 x\nfloat64 y\n");

  private PoseRuns() {}

  public static RunPair in(Path folder) {
    DiffRequest request = DiffRequest.plain(folder.resolve("a.mcap"), folder.resolve("b.mcap"));
    write(request.baseline(), false);
    write(request.candidate(), true);
    return new RunPair(request);
  }

  private static void write(Path file, boolean candidate) {
    Encoder poses = new CdrEncoder(TypeCatalog.builtIn().resolve("geometry_msgs/PoseStamped"));
    Encoder objects = new CdrEncoder(OBJECTS);
    try (McapWriter writer =
        McapWriter.create(file, new WriterOptions("ros2", "test", Compression.NONE, 1 << 16))) {
      int poseChannel =
          writer.addChannel("/pose", poses.messageEncoding(), poses.schema(), Map.of());
      int objectChannel =
          writer.addChannel("/objects", objects.messageEncoding(), objects.schema(), Map.of());
      for (int i = 0; i < FRAMES; i++) {
        long timeNs = i * 100_000_000L;
        double drift = candidate ? i / 1024.0 : 0;
        double half = (0.02 * i + drift / 4) / 2;
        Object[] pose = {
          new Object[] {new Object[] {0, 0L}, "map"},
          new Object[] {
            new Object[] {i / 8.0, drift, 0.0},
            new Object[] {0.0, 0.0, Math.sin(half), Math.cos(half)}
          }
        };
        List<Object[]> items =
            List.of(new Object[] {1, 0.0, (double) i}, new Object[] {2, 9.0, (double) i});
        writer.write(
            poseChannel, 0, timeNs, timeNs, MemorySegment.ofArray(poses.encode(pose, 0, 0)));
        writer.write(
            objectChannel,
            0,
            timeNs,
            timeNs,
            MemorySegment.ofArray(
                objects.encode(new Object[] {candidate ? items.reversed() : items}, 0, 0)));
      }
      writer.finish();
    }
  }
}

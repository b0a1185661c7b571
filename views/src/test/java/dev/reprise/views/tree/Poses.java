package dev.reprise.views.tree;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.mcap.container.Schema;
import dev.reprise.mcap.container.mcap.write.McapWriter;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Map;
import java.util.Queue;

/** Recordings of a message that holds a number, an array of messages and a text. */
public final class Poses {
  private static final Schema TYPE =
      new Schema(
          "test/msg/Path",
          "ros2msg",
          ("float64 speed\nPoint[] points\nstring name\n"
                  + "=".repeat(80)
                  + "\nMSG: test/Point\nfloat64 x")
              .getBytes(UTF_8));

  private Poses() {}

  /** A frame for each speed, at 10 ns, 20 ns and so on. Each has one point, whose x is 7. */
  public static void topic(McapWriter writer, String name, double... speeds) {
    int channel = writer.addChannel(name, "cdr", TYPE, Map.of());
    for (int i = 0; i < speeds.length; i++) {
      ByteBuffer cdr = ByteBuffer.allocate(33).order(ByteOrder.LITTLE_ENDIAN);
      cdr.putInt(0x100).putDouble(speeds[i]).putInt(1).putInt(0).putDouble(7).putInt(1);
      writer.write(channel, i, 10L * (i + 1), 10L * (i + 1), MemorySegment.ofArray(cdr.array()));
    }
  }

  /** Runs what is queued, and what that queues. */
  public static void drain(Queue<Runnable> tasks) {
    while (!tasks.isEmpty()) {
      tasks.remove().run();
    }
  }
}

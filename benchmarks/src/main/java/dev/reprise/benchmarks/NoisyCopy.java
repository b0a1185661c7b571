package dev.reprise.benchmarks;

import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.mcap.Compression;
import dev.reprise.mcap.container.mcap.write.McapWriter;
import dev.reprise.mcap.container.mcap.write.WriterOptions;
import dev.reprise.mcap.container.open.Recordings;
import dev.reprise.mcap.encoding.value.Bits;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.SplittableRandom;

/** Copies a recording, with noise in every float of {@code /imu}. Arguments: FROM TO. */
public final class NoisyCopy {
  /** A sensor_msgs/Imu ends with this many doubles, and has no others. */
  private static final int IMU_DOUBLES = 37;

  private NoisyCopy() {}

  public static void main(String[] arguments) {
    SplittableRandom random = new SplittableRandom(1);
    WriterOptions options = new WriterOptions("ros2", "benchmark", Compression.NONE, 768 << 10);
    try (Recording source = Recordings.open(Path.of(arguments[0]));
        FrameCursor frames = source.readAll(FrameOrder.FILE);
        McapWriter copy = McapWriter.create(Path.of(arguments[1]), options)) {
      for (Channel channel : source.info().channels()) {
        copy.addChannel(
            channel.topic(), channel.messageEncoding(), channel.schema(), channel.metadata());
      }
      for (Frame frame = frames.next(); frame != null; frame = frames.next()) {
        copy.write(
            frame.channel().index(),
            frame.sequence(),
            frame.logTimeNs(),
            frame.publishTimeNs(),
            frame.channel().topic().equals("/imu") ? noisy(frame.bytes(), random) : frame.data());
      }
      copy.finish();
    }
  }

  static MemorySegment noisy(byte[] imu, SplittableRandom random) {
    MemorySegment data = MemorySegment.ofArray(imu);
    for (int at = imu.length - IMU_DOUBLES * Double.BYTES; at < imu.length; at += Double.BYTES) {
      double value = Double.longBitsToDouble(data.get(Bits.LONG_LE, at));
      data.set(Bits.LONG_LE, at, Double.doubleToLongBits(value + random.nextDouble(1e-9, 1e-6)));
    }
    return data;
  }
}

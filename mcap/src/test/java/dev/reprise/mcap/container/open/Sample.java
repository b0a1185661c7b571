package dev.reprise.mcap.container.open;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Schema;
import dev.reprise.mcap.container.mcap.Compression;
import dev.reprise.mcap.container.mcap.write.McapWriter;
import dev.reprise.mcap.container.mcap.write.WriterOptions;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;

/**
 * A random recording from the writer: late channels, tied and unsigned times, two attachments of
 * one name.
 */
public record Sample(List<Channel> channels, List<Frame> frames, byte[] attachment) {
  static final String ATTACHMENT = "graph.yaml";

  public static Sample write(
      Path path, Compression compression, Random random, int frameCount, int chunkBytes) {
    List<Channel> channels = new ArrayList<>();
    List<Frame> frames = new ArrayList<>();
    byte[] attachment = bytes(random, 20);
    try (McapWriter writer =
        McapWriter.create(path, new WriterOptions("", "test", compression, chunkBytes))) {
      writer.attach(ATTACHMENT, "text/plain", 0, bytes(random, 20));
      for (int i = 0; i < frameCount; i++) {
        if (i == 0 || random.nextInt(8) == 0) {
          Schema schema =
              random.nextBoolean() ? null : new Schema("pkg/T", "ros2msg", bytes(random, 2));
          Channel added =
              new Channel(
                  channels.size(),
                  "/é" + random.nextInt(3),
                  "cdr",
                  schema,
                  random.nextBoolean() ? Map.of() : Map.of("a", "1", "b", ""));
          assertThat(
                  writer.addChannel(
                      added.topic(), added.messageEncoding(), schema, added.metadata()))
              .isEqualTo(added.index());
          channels.add(added);
        }
        long logTimeNs = random.nextInt(12) == 0 ? -random.nextLong(3) : i / 4 + random.nextLong(8);
        byte[] data = bytes(random, random.nextInt(30) == 0 ? 600 : 24);
        Frame frame =
            new Frame(
                channels.get(random.nextInt(channels.size())),
                random.nextLong(1L << 32),
                logTimeNs,
                random.nextLong(),
                MemorySegment.ofArray(data),
                Frame.NOT_STORED);
        writer.write(
            frame.channel().index(),
            frame.sequence(),
            logTimeNs,
            frame.publishTimeNs(),
            frame.data());
        frames.add(frame);
      }
      writer.attach(ATTACHMENT, "text/plain", 0, attachment);
      writer.finish();
    }
    return new Sample(channels, frames, attachment);
  }

  private static byte[] bytes(Random random, int maxLength) {
    byte[] bytes = new byte[random.nextInt(maxLength)];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) random.nextInt(3);
    }
    return bytes;
  }

  public List<String> lines(FrameOrder order, Predicate<Channel> wanted) {
    return frames.stream()
        .filter(frame -> wanted.test(frame.channel()))
        .sorted(
            (a, b) ->
                order == FrameOrder.FILE ? 0 : Long.compareUnsigned(a.logTimeNs(), b.logTimeNs()))
        .map(Reading::line)
        .toList();
  }
}

package dev.reprise.engine.testing;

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
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A small ROS 2 recording, written inside a test. */
public final class Bag implements AutoCloseable {
  private final McapWriter writer;
  private final Map<String, Integer> channelIds = new HashMap<>();
  private final Map<String, Encoder> encoders = new HashMap<>();

  public Bag(Path file) {
    writer = McapWriter.create(file, new WriterOptions("ros2", "test", Compression.NONE, 4096));
  }

  /** A topic that is not declared carries std_msgs/Float64. */
  public Bag topic(String topic, String definition) {
    return topic(topic, MsgText.parse("test_msgs/Sample", definition));
  }

  public Bag topic(String topic, MessageType type) {
    Encoder encoder = new CdrEncoder(type);
    encoders.put(topic, encoder);
    channelIds.put(
        topic, writer.addChannel(topic, encoder.messageEncoding(), encoder.schema(), Map.of()));
    return this;
  }

  public Bag add(String topic, long timeMs, Object... fields) {
    if (!encoders.containsKey(topic)) {
      topic(topic, TypeCatalog.builtIn().resolve("std_msgs/Float64"));
    }
    return addBytes(topic, timeMs, encoders.get(topic).encode(fields, 0, 0));
  }

  public Bag addBytes(String topic, long timeMs, byte[] data) {
    long timeNs = TimeUnit.MILLISECONDS.toNanos(timeMs);
    writer.write(channelIds.get(topic), 0, timeNs, timeNs, MemorySegment.ofArray(data));
    return this;
  }

  @Override
  public void close() {
    writer.finish();
    writer.close();
  }
}

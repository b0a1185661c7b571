package dev.reprise.engine.runtime;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.RecordingInfo;
import dev.reprise.mcap.container.mcap.Compression;
import dev.reprise.mcap.container.mcap.write.McapWriter;
import dev.reprise.mcap.container.mcap.write.WriterOptions;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** Writes part of a recording as a new MCAP file, compressed if the source is. */
public final class RecordingCopy implements AutoCloseable {
  private final McapWriter writer;
  private final int[] idsByIndex;
  private final long[] frameCounts;
  private long startNs = Long.MAX_VALUE;
  private long endNs;

  public RecordingCopy(RecordingInfo source, Path file, String profile, String library) {
    Compression compression = source.compressions().isEmpty() ? Compression.NONE : Compression.ZSTD;
    // rosbag2 numbers its channels from 1, and the Python package rosbags skips a channel 0.
    int firstChannelId = profile.equals("ros2") ? 1 : 0;
    writer =
        McapWriter.create(
            file,
            new WriterOptions(
                profile, library, compression, RunWriter.CHUNK_BYTES, firstChannelId));
    // What rosbag2 says of its own file, such as that each message is compressed, no longer holds.
    source.metadata().stream()
        .filter(metadata -> !metadata.name().equals("rosbag2"))
        .forEach(metadata -> writer.addMetadata(metadata.name(), metadata.values()));
    idsByIndex = new int[source.channels().size()];
    Arrays.fill(idsByIndex, -1);
    frameCounts = new long[idsByIndex.length];
  }

  /** The frames of the source's channel of the same index go on this one. */
  public void declare(Channel channel) {
    idsByIndex[channel.index()] =
        writer.addChannel(
            channel.topic(), channel.messageEncoding(), channel.schema(), channel.metadata());
  }

  /** Leaves out a frame whose channel was not declared. */
  public void write(Frame frame) {
    int id = idsByIndex[frame.channel().index()];
    if (id >= 0) {
      writer.write(id, frame.sequence(), frame.logTimeNs(), frame.publishTimeNs(), frame.data());
      frameCounts[frame.channel().index()]++;
      startNs = Math.min(startNs, frame.logTimeNs());
      endNs = Math.max(endNs, frame.logTimeNs());
    }
  }

  public void attach(String name, String mediaType, byte[] content) {
    writer.attach(name, mediaType, endNs, content);
  }

  public void attach(String name, JsonNode json) {
    attach(name, "application/json", Json.prettyBytes(json));
  }

  /** Attaches the counts by which a replay knows that the frames written so far are all there. */
  public void attachCounts(List<Channel> channels) {
    RunAttachments.closing(channels, frameCounts, new Losses(frameCounts.length))
        .forEach((name, content) -> attach(name, "application/json", content));
  }

  /** How many were written on those of the channels that are the user's. */
  public long frames(List<Channel> channels) {
    return channels.stream()
        .filter(channel -> !Reserved.isReserved(channel))
        .mapToLong(channel -> frameCounts[channel.index()])
        .sum();
  }

  public long spanNs() {
    return Math.max(0, endNs - startNs);
  }

  public void finish() {
    writer.finish();
  }

  @Override
  public void close() {
    writer.close();
  }
}

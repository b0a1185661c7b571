package dev.reprise.engine.runtime;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.base.files.PartialFile;
import dev.reprise.engine.recording.trace.Checkpoint;
import dev.reprise.engine.recording.trace.RecordedFailure;
import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.engine.runtime.link.HostEvent;
import dev.reprise.engine.workspace.git.Revision;
import dev.reprise.engine.workspace.graph.Graph;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.RecordingException;
import dev.reprise.mcap.container.mcap.Compression;
import dev.reprise.mcap.container.mcap.write.McapWriter;
import dev.reprise.mcap.container.mcap.write.WriterOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Writes a run, or a stretch of one, as a new recording. */
public final class RunWriter implements AutoCloseable {
  public static final int CHUNK_BYTES = 4 << 20;

  /** A process that is killed loses no more than this of a live recording. */
  private static final Duration FLUSH_INTERVAL = Duration.ofMillis(500);

  /**
   * @param live whether the run cannot be repeated. Then the file grows under its own name and is
   *     kept whatever happens; otherwise it appears only when it is finished
   */
  public record Target(Path file, Compression compression, boolean live, Instant recordedAt) {
    public Target(Path file, Compression compression, boolean live) {
      this(file, compression, live, Instant.now());
    }
  }

  private final @Nullable PartialFile partial;
  private final McapWriter writer;
  private List<String> undeclared = List.of();
  private final List<Channel> channels;
  private final int[] idsByIndex;
  private final long[] frameCounts;
  private final @Nullable ReadNumbering reads;

  private final @Nullable Thread flusher;
  private long clockNs;

  /**
   * @param kept the channels to write; without the trace it is not replay-grade
   * @param start where the frames begin, unless that is step 0
   */
  public RunWriter(
      Target target,
      HostEvent.Started started,
      Predicate<Channel> kept,
      @Nullable Checkpoint start,
      @Nullable Revision revision) {

    Checkpoint midRun = start == null || start.step() == 0 ? null : start;
    channels = started.channelList().stream().filter(kept).toList();
    idsByIndex = new int[started.channels().size()];
    Arrays.fill(idsByIndex, -1);
    frameCounts = new long[idsByIndex.length];
    reads = midRun == null ? null : new ReadNumbering(started.manifest().wiring(), midRun);
    clockNs = start == null ? started.manifest().originNs() : start.clockNs();
    try {
      OutputFiles.createParent(target.file());

    } catch (IOException failure) {
      throw RepriseException.cannot("write " + target.file(), failure);
    }
    partial = target.live() ? null : new PartialFile(target.file());
    boolean mixed =
        channels.stream().anyMatch(channel -> !channel.messageEncoding().equals(Graph.CERULION));
    writer =
        McapWriter.create(
            partial == null ? target.file() : partial.path(),
            new WriterOptions(
                mixed ? "" : Graph.CERULION, "reprise", target.compression(), CHUNK_BYTES));
    channels.forEach(
        channel ->
            idsByIndex[channel.index()] =
                writer.addChannel(
                    channel.topic(),
                    channel.messageEncoding(),
                    channel.schema(),
                    channel.metadata()));
    boolean traced = channels.stream().anyMatch(Reserved::isTrace);
    RunAttachments.opening(started, traced, target.recordedAt()).forEach(this::attach);
    if (revision != null) {
      attach(Revision.ATTACHMENT, Json.tree(revision));
    }
    if (traced && midRun != null) {
      attach(Checkpoint.ATTACHMENT, Json.tree(midRun));
    }
    flusher =
        target.live()
            ? Thread.ofPlatform().daemon().name("recording flusher").start(this::flushNowAndThen)
            : null;
  }

  public boolean keeps(Channel channel) {
    return idsByIndex[channel.index()] >= 0;
  }

  public void write(Frame frame) {
    if (keeps(frame.channel())) {
      clockNs = frame.logTimeNs();
      writer.write(
          idsByIndex[frame.channel().index()],
          frame.sequence(),
          clockNs,
          frame.publishTimeNs(),
          (reads == null ? frame : reads.renumbered(frame)).data());
      frameCounts[frame.channel().index()]++;
    }
  }

  public void attach(String name, JsonNode json) {
    attach(name, Json.prettyBytes(json));
  }

  /** Completes the file. */
  public void finish(@Nullable NodeFailure failure, Losses losses) {
    RunAttachments.closing(channels, frameCounts, losses, undeclared).forEach(this::attach);
    if (failure != null) {
      attach(RecordedFailure.ATTACHMENT, RecordedFailure.json(failure));
    }
    writer.finish();
    if (partial != null) {
      partial.finish();
    }
  }

  @Override
  public void close() {
    if (flusher != null) {
      flusher.interrupt();
    }
    try (partial) {
      writer.close();
    }
  }

  /** Names the topics that are recorded although the graph does not have them. */
  void noteUndeclared(List<String> topics) {
    undeclared = topics;
  }

  private void attach(String name, byte[] data) {
    writer.attach(
        name, name.endsWith(".yaml") ? "application/yaml" : "application/json", clockNs, data);
  }

  private void flushNowAndThen() {
    try {
      while (true) {
        Thread.sleep(FLUSH_INTERVAL);
        writer.flush();
      }
    } catch (InterruptedException | IllegalStateException | RecordingException closedOrFailed) {
      // The next write reports a failure.
    }
  }
}

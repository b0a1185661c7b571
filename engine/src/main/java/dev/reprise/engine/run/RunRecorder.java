package dev.reprise.engine.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.engine.files.Json;
import dev.reprise.engine.files.OutputFiles;
import dev.reprise.engine.graph.Graph;
import dev.reprise.engine.history.Revision;
import dev.reprise.engine.link.HostEvent;
import dev.reprise.engine.outcome.RepriseException;
import dev.reprise.engine.trace.RecordedFailure;
import dev.reprise.mcap.format.Compression;
import dev.reprise.mcap.recording.Frame;
import dev.reprise.mcap.recording.FrameCursor;
import dev.reprise.mcap.write.McapWriter;
import dev.reprise.mcap.write.WriterOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Writes a run's frames to a new recording as they pass through. */
public final class RunRecorder implements FrameCursor {
  private static final int CHUNK_BYTES = 4 << 20;

  /** A killed live run loses at most this much. */
  private static final long FLUSH_INTERVAL_NS = TimeUnit.SECONDS.toNanos(1);

  private final GraphProcess run;
  private final Path target;
  private final Path written;
  private final boolean live;
  private final McapWriter writer;
  private final long[] frameCounts;
  private long clockNs;
  private long flushedAtNs;
  private boolean finished;

  /**
   * @param live whether the run cannot be repeated. Then the file grows under its own name and is
   *     kept whatever happens; otherwise it appears only when it is finished
   */
  public RunRecorder(GraphProcess run, Path target, Compression compression, boolean live) {
    this.run = run;
    this.target = target;
    this.live = live;
    HostEvent.Started started = run.started().orElseThrow();
    frameCounts = new long[run.channels().size()];
    clockNs = started.manifest().originNs();
    try {
      OutputFiles.createParent(target);
      written = live ? target : OutputFiles.partialFor(target);
    } catch (IOException failure) {
      throw RepriseException.cannot("write " + target, failure);
    }
    boolean mixed =
        run.channels().stream()
            .anyMatch(channel -> !channel.messageEncoding().equals(Graph.CERULION));
    writer =
        McapWriter.create(
            written,
            new WriterOptions(mixed ? "" : Graph.CERULION, "reprise", compression, CHUNK_BYTES));
    run.channels()
        .forEach(
            channel ->
                writer.addChannel(
                    channel.topic(),
                    channel.messageEncoding(),
                    channel.schema(),
                    channel.metadata()));
    attach(RunAttachments.opening(started));
    Revision.of(run.workspace())
        .ifPresent(
            revision -> attach(Map.of(Revision.ATTACHMENT, Json.prettyBytes(Json.tree(revision)))));
  }

  @Override
  public @Nullable Frame next() {
    Frame frame = run.next();
    if (frame != null) {
      clockNs = frame.logTimeNs();
      if (live && clockNs - flushedAtNs >= FLUSH_INTERVAL_NS) {
        writer.flush();
        flushedAtNs = clockNs;
      }
      writer.write(
          frame.channel().index(), frame.sequence(), clockNs, frame.publishTimeNs(), frame.data());
      frameCounts[frame.channel().index()]++;
    }
    return frame;
  }

  /** Completes the file, once the run has ended. */
  public void finish() {
    attach(RunAttachments.closing(run.channels(), frameCounts));
    run.failure()
        .ifPresent(
            failure ->
                attach(
                    Map.of(
                        RecordedFailure.ATTACHMENT,
                        Json.pretty(RecordedFailure.json(failure)).getBytes(UTF_8))));
    writer.finish();
    writer.close();
    finished = true;
    try {
      if (!live) {
        Files.move(written, target);
      }
    } catch (IOException failure) {
      throw RepriseException.cannot(
          "rename the finished recording " + written + " to " + target, failure);
    }
  }

  @Override
  public void close() {
    if (finished) {
      return;
    }
    writer.close();
    try {
      if (!live) {
        Files.deleteIfExists(written);
      }
    } catch (IOException failure) {
      throw RepriseException.cannot("remove the unfinished " + written, failure);
    }
  }

  private void attach(Map<String, byte[]> attachments) {
    attachments.forEach(
        (name, data) ->
            writer.attach(
                name,
                name.endsWith(".yaml") ? "application/yaml" : "application/json",
                clockNs,
                data));
  }
}

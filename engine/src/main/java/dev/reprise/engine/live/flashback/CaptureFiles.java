package dev.reprise.engine.live.flashback;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.recording.trace.Checkpoint;
import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.engine.runtime.Losses;
import dev.reprise.engine.runtime.RunWriter;
import dev.reprise.engine.runtime.link.HostEvent;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.engine.workspace.git.Revision;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.mcap.Compression;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Writes captures into a workspace's flashback/ folder. */
record CaptureFiles(
    Workspace workspace, HostEvent.Started started, @Nullable Revision revision, long spanNs) {
  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("yyyyMMdd_HHmmss", Locale.ROOT);

  /** Writes a capture, and releases its steps. */
  Path write(List<CapturedSteps> stretches, List<String> causes, @Nullable NodeFailure failure) {
    try {
      Checkpoint start = requireNonNull(stretches.getFirst().start());
      Path file =
          OutputFiles.unused(
              workspace.root().resolve("flashback"),
              started.manifest().graph().name()
                  + "_"
                  + STAMP.format(LocalDateTime.now(ZoneId.systemDefault())));
      List<Channel> channels = started.channelList();
      long[] endNs = {start.clockNs()};
      try (RunWriter writer =
          new RunWriter(
              new RunWriter.Target(file, Compression.NONE, false),
              started,
              _ -> true,
              start,
              revision)) {
        for (CapturedSteps stretch : stretches) {
          stretch.forEach(
              channels,
              frame -> {
                writer.write(frame);
                endNs[0] = frame.logTimeNs();
              });
        }
        ObjectNode about =
            Json.object()
                .put("span_ms", TimeUnit.NANOSECONDS.toMillis(spanNs))
                .put("achieved_span_ms", TimeUnit.NANOSECONDS.toMillis(endNs[0] - start.clockNs()));
        about.set("causes", Json.array(causes, cause -> Json.object().put("detail", cause)));
        about.putObject("anchor").put("resimmable", true);
        writer.attach(Reserved.CAPTURE, about);
        writer.finish(failure, new Losses(channels.size()));
      }
      return file;
    } finally {
      stretches.forEach(CapturedSteps::release);
    }
  }
}

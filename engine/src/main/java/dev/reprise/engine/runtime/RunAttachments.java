package dev.reprise.engine.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.recording.trace.RecordedGraph;
import dev.reprise.engine.recording.trace.RecorderHealth;
import dev.reprise.engine.recording.trace.RecorderStamp;
import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.engine.recording.trace.RunManifest;
import dev.reprise.engine.recording.trace.TraceNames;
import dev.reprise.engine.runtime.link.ChannelSpec;
import dev.reprise.engine.runtime.link.HostEvent;
import dev.reprise.engine.workspace.graph.Graph;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.encoding.cerulion.SchemasAttachment;
import dev.reprise.mcap.schema.MessageType;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The attachments of a recording, by name. */
public final class RunAttachments {
  private RunAttachments() {}

  /** The attachments that are known before the first step. */
  static Map<String, byte[]> opening(
      HostEvent.Started started, boolean traced, Instant recordedAt) {
    RunManifest manifest = started.manifest();
    Map<String, byte[]> attachments = new LinkedHashMap<>();
    attachments.put(Reserved.GRAPH, RecordedGraph.yaml(manifest.graph()).getBytes(UTF_8));
    attachments.put(Reserved.RECORDER, Json.prettyBytes(recorder(recordedAt)));
    attachments.put(
        Reserved.traceManifest(0), Json.prettyBytes(TraceNames.of(manifest.wiring()).manifest()));
    List<MessageType> types =
        started.channels().stream()
            .filter(channel -> channel.messageEncoding().equals(Graph.CERULION))
            .flatMap(channel -> Stream.ofNullable(channel.definition()))
            .distinct()
            .map(ChannelSpec.Definition::parse)
            .toList();
    if (!types.isEmpty()) {
      attachments.put(SchemasAttachment.NAME, SchemasAttachment.write(types));
    }
    attachments.put(Reserved.RUN, Json.prettyBytes(manifest.withoutSecrets()));
    if (!traced) {
      attachments.keySet().retainAll(List.of(SchemasAttachment.NAME));
    }
    return attachments;
  }

  /** The attachments that describe the finished file. The counts are indexed by channel. */
  public static Map<String, byte[]> closing(
      List<Channel> channels, long[] frameCounts, Losses losses) {
    return closing(channels, frameCounts, losses, List.of());
  }

  /**
   * @param undeclared the topics that were recorded although the graph does not have them
   */
  static Map<String, byte[]> closing(
      List<Channel> channels, long[] frameCounts, Losses losses, List<String> undeclared) {
    ObjectNode health =
        Json.object()
            .put("version", 2)
            .put(
                "dropped_unwritten",
                channels.stream().filter(Reserved::isReserved).mapToLong(losses::frames).sum());
    if (losses.any()) {
      health.put(RecorderHealth.FIRST_LOSS, losses.firstClockNs());
    }
    ObjectNode topics = health.putObject("topics");
    ObjectNode reserved =
        health.put("loss_counting_basis", "prefix_proven").putObject("reserved_records");
    ObjectNode coverage =
        Json.object()
            .put("version", 1)
            .put("enumerated", false)
            .put("discovery_requested", false)
            .put("enumeration_failures", 0)
            .put("replay_grade", "full");
    ObjectNode tapped = coverage.putObject("tapped");
    coverage.putObject("untapped");
    for (Channel channel : channels) {
      long frames =
          frameCounts[channel.index()]
              + topics.path(channel.topic()).path("frames_recorded").asLong();
      JsonNode earlier = topics.path(channel.topic());
      if (Reserved.isReserved(channel)) {
        reserved.put(channel.topic(), frames);
      } else {
        topics
            .putObject(channel.topic())
            .put("frames_recorded", frames)
            .put("frames_lost", losses.frames(channel) + earlier.path("frames_lost").asLong())
            .put("gap_events", losses.gaps(channel) + earlier.path("gap_events").asLong());
        tapped
            .putObject(channel.topic())
            .put("source", undeclared.contains(channel.topic()) ? "discovered" : "declared")
            .put("frames_recorded", frames)
            .put("attached_late", false);
      }
    }
    return new TreeMap<>(
        Map.of(
            Reserved.HEALTH,
            Json.prettyBytes(health),
            Reserved.COVERAGE,
            Json.prettyBytes(coverage)));
  }

  private static ObjectNode recorder(Instant recordedAt) {
    return Json.object()
        .put("arch", RecorderStamp.thisArchitecture())
        .put("os", RecorderStamp.thisSystem())
        .put("recorded_at_ns", Duration.between(Instant.EPOCH, recordedAt).toNanos())
        .put("trace_format", RecorderStamp.TRACE_FORMAT)
        .put("coordination", RecorderStamp.LOCKSTEP);
  }
}

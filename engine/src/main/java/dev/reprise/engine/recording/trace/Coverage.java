package dev.reprise.engine.recording.trace;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.engine.base.files.Json;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.schema.yaml.YamlException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Which topics a recorder listened to and which it missed, from {@link Reserved#COVERAGE}. */
public record Coverage(JsonNode json) {
  /** Topics that were left out for these reasons are not missing. */
  private static final Set<String> ON_PURPOSE = Set.of("excluded_internal", "remote_mirror");

  public static Coverage read(Recording recording) {
    return new Coverage(Json.attachment(recording, Reserved.COVERAGE).orElse(Json.object()));
  }

  /** Whether the recorder found the topic by itself, so that no graph need declare it. */
  public boolean wasDiscovered(String topic) {
    return json.path("tapped").path(topic).path("source").asText().equals("discovered");
  }

  /** Describes each thing that the recorder knows it missed. */
  public List<String> gaps() {
    List<String> gaps = new ArrayList<>();
    missedTopics()
        .forEach((topic, reason) -> gaps.add(topic + " was not recorded (" + reason + ")"));
    json.path("tapped")
        .propertyStream()
        .filter(topic -> topic.getValue().path("attached_late").asBoolean())
        .forEach(
            topic ->
                gaps.add(topic.getKey() + " was recorded only from some time after the start"));
    long failures = json.path("enumeration_failures").asLong();
    if (failures > 0) {
      gaps.add("looking for topics failed " + failures + " time(s)");
    }
    return gaps;
  }

  /**
   * The frames that topics lost at their start, and the graph's own outputs that were missed whole.
   */
  Map<String, RecorderHealth.Loss> losses(Recording recording) {
    Map<String, RecorderHealth.Loss> losses = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> topic : json.path("tapped").properties()) {
      JsonNode lost = topic.getValue().path("prefix_lost");
      if (lost.asLong() != 0) {
        losses.put(topic.getKey(), new RecorderHealth.Loss(lost.asLong(), 1, !lost.isNumber()));
      }
    }
    missedTopics().keySet().stream()
        .filter(topic -> mayBeProduced(topic, recording))
        .forEach(topic -> losses.put(topic, new RecorderHealth.Loss(0, 0, true)));
    return losses;
  }

  private Map<String, String> missedTopics() {
    Map<String, String> reasons = new LinkedHashMap<>();
    json.path("untapped")
        .forEachEntry(
            (topic, entry) -> reasons.put(topic, entry.path("reason").asText("no reason given")));
    reasons.values().removeAll(ON_PURPOSE);
    return reasons;
  }

  private static boolean mayBeProduced(String topic, Recording recording) {
    try {
      return RecordedGraph.read(recording)
          .map(graph -> graph.producers().containsKey(topic))
          .orElse(true);
    } catch (YamlException unreadableGraph) {
      return true;
    }
  }
}

package dev.reprise.engine.trace;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.engine.files.Json;
import dev.reprise.mcap.recording.Recording;
import dev.reprise.mcap.recording.RecordingInfo;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the recorder says it wrote and lost.
 *
 * @param json null where the attachment is absent or unreadable
 */
public record RecorderHealth(@Nullable ObjectNode json, boolean malformed) {

  /**
   * @param sequenceAnomaly whether the loss is unknown rather than counted
   */
  public record Loss(long framesLost, long gapEvents, boolean sequenceAnomaly) {
    public boolean any() {
      return framesLost != 0 || gapEvents != 0 || sequenceAnomaly;
    }
  }

  public static RecorderHealth read(Recording recording) {
    Optional<byte[]> stored = recording.attachment(Reserved.HEALTH);
    ObjectNode json = stored.flatMap(Json::parseObject).orElse(null);
    return new RecorderHealth(json, stored.isPresent() && json == null);
  }

  public String status() {
    if (json != null) {
      return "present";
    }
    return malformed ? "malformed" : "absent";
  }

  /** The topics that lost frames, or may have. */
  public Map<String, Loss> losses() {
    Map<String, Loss> losses = new LinkedHashMap<>();
    topics()
        .forEach(
            (topic, health) -> {
              Loss loss =
                  new Loss(
                      health.path("frames_lost").asLong(),
                      health.path("gap_events").asLong(),
                      health.path("sequence_anomaly").asBoolean());
              if (loss.any() && !health.path("multi_publisher").asBoolean()) {
                losses.put(topic, loss);
              }
            });
    return losses;
  }

  /** Records that reached the recorder and not the file. */
  public long droppedUnwritten() {
    return json == null ? 0 : json.path("dropped_unwritten").asLong();
  }

  /** Says so if the file holds other numbers of frames than the recorder wrote. */
  public Optional<String> miscount(RecordingInfo info) {
    Map<String, Long> held = new HashMap<>();
    info.channels()
        .forEach(channel -> held.merge(channel.topic(), info.frameCount(channel), Long::sum));
    Map<String, Long> written = new LinkedHashMap<>();
    topics()
        .forEach(
            (topic, health) -> {
              if (health.hasNonNull("frames_recorded")) {
                written.put(topic, health.get("frames_recorded").asLong());
              }
            });
    if (json != null) {
      json.path("reserved_records")
          .properties()
          .forEach(channel -> written.put(channel.getKey(), channel.getValue().asLong()));
    }
    return written.entrySet().stream()
        .filter(topic -> !topic.getValue().equals(held.getOrDefault(topic.getKey(), 0L)))
        .findFirst()
        .map(
            topic ->
                "the recorder wrote %d frame(s) on '%s' and the file holds %d, so it was filtered or edited afterwards"
                    .formatted(
                        topic.getValue(), topic.getKey(), held.getOrDefault(topic.getKey(), 0L)));
  }

  private Map<String, JsonNode> topics() {
    Map<String, JsonNode> topics = new LinkedHashMap<>();
    if (json != null) {
      json.path("topics")
          .properties()
          .forEach(topic -> topics.put(topic.getKey(), topic.getValue()));
    }
    return topics;
  }
}

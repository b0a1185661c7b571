package dev.reprise.engine.recording.trace;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.engine.base.files.Json;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.RecordingInfo;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the recorder says it wrote and lost.
 *
 * @param json null where the attachment is absent or unreadable
 * @param ofWholeRun whether it is a capture's, whose figures cover more than the file holds
 * @param furtherLosses by topic, those that other parts of the recording reveal
 */
public record RecorderHealth(
    @Nullable ObjectNode json,
    boolean malformed,
    boolean ofWholeRun,
    Map<String, Loss> furtherLosses) {
  /** Our own key: the clock of the first step that an attached recorder left out. */
  public static final String FIRST_LOSS = "first_loss_ns";

  /**
   * @param sequenceAnomaly whether the loss is unknown rather than counted
   */
  public record Loss(long framesLost, long gapEvents, boolean sequenceAnomaly) {
    public boolean any() {
      return framesLost != 0 || gapEvents != 0 || sequenceAnomaly;
    }

    public String describe() {
      if (framesLost == 0 && gapEvents == 0) {
        return "lost an unknown number of frames";
      }
      return "lost "
          + framesLost
          + " frame(s) in "
          + gapEvents
          + " gap(s)"
          + (sequenceAnomaly ? ", and may have lost more" : "");
    }
  }

  public static RecorderHealth read(Recording recording) {
    Optional<byte[]> own = recording.attachment(Reserved.HEALTH);
    Optional<byte[]> stored = own.or(() -> recording.attachment(Reserved.CAPTURE_HEALTH));
    ObjectNode json = stored.flatMap(Json::parseObject).orElse(null);
    return new RecorderHealth(
        json,
        stored.isPresent() && json == null,
        own.isEmpty() && stored.isPresent(),
        Coverage.read(recording).losses(recording));
  }

  public RecorderHealth withLoss(String topic, Loss loss) {
    Map<String, Loss> more = new LinkedHashMap<>(furtherLosses);
    more.put(topic, loss);
    return new RecorderHealth(json, malformed, ofWholeRun, more);
  }

  public String attachmentName() {
    return ofWholeRun ? Reserved.CAPTURE_HEALTH : Reserved.HEALTH;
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
              // The sequences of several writers interleave, which is no sign of a loss.
              Loss loss =
                  new Loss(
                      health.path("frames_lost").asLong(),
                      health.path("gap_events").asLong(),
                      health.path("sequence_anomaly").asBoolean()
                          && !health.path("multi_publisher").asBoolean());
              if (loss.any()) {
                losses.put(topic, loss);
              }
            });
    furtherLosses.forEach(losses::putIfAbsent);
    return losses;
  }

  /** Topics with several writers, on which the recorder cannot see a loss. */
  public List<String> uncountedTopics() {
    return topics().entrySet().stream()
        .filter(topic -> topic.getValue().path("multi_publisher").asBoolean())
        .map(Map.Entry::getKey)
        .toList();
  }

  /** What to say where there are no {@link #problems}. */
  public String describeNoLoss() {
    if (json == null) {
      return "not recorded";
    }
    return "no loss reported"
        + (uncountedTopics().isEmpty()
            ? ""
            : "; not counted, for having several writers: " + String.join(", ", uncountedTopics()));
  }

  /** Every reason to think that the file is not whole. */
  public List<String> problems(RecordingInfo info) {
    List<String> problems = new ArrayList<>();
    if (malformed) {
      problems.add(attachmentName() + " is not a JSON object");
    }
    losses().forEach((topic, loss) -> problems.add(topic + " " + loss.describe()));
    if (droppedUnwritten() != 0) {
      problems.add(droppedUnwritten() + " record(s) reached the recorder and not the file");
    }
    if (ofWholeRun && !malformed && !problems.isEmpty()) {
      problems.add(
          "the recorder counts over the whole run, so a loss may lie outside this capture");
    }
    miscount(info).ifPresent(problems::add);
    return problems;
  }

  /**
   * The time from the start of the recording to its first lost step. A replay cannot go past that.
   */
  public long wholeForNs(RecordingInfo info) {
    return json == null || !json.has(FIRST_LOSS)
        ? Long.MAX_VALUE
        : Math.max(0, json.path(FIRST_LOSS).asLong() - info.startNs());
  }

  /** Records that reached the recorder and not the file. */
  public long droppedUnwritten() {
    return json == null ? 0 : json.path("dropped_unwritten").asLong();
  }

  /** A message if the file's frame counts differ from those that the recorder reported. */
  Optional<String> miscount(RecordingInfo info) {
    if (ofWholeRun) {
      return Optional.empty();
    }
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

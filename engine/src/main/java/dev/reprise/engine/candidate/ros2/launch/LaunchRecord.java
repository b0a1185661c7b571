package dev.reprise.engine.candidate.ros2.launch;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.recording.delivery.Qos;
import dev.reprise.engine.recording.trace.JsonAttachments;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.RecordingException;
import dev.reprise.mcap.container.open.Recordings;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import java.util.SortedSet;

/**
 * What a recording says of the launch that it holds. It is stored as {@link #ATTACHMENT}, so
 * component names are format, as are those of {@link LaunchFile}.
 *
 * @param isRunnable false if the launch file had a path, or a secret among its arguments
 * @param seed of the order of simultaneous events; 0 for the standard order
 * @param originNs when the launch started
 * @param inputStartNs when the bag began
 * @param bagTopics all that could have been fed
 * @param withheld those of them that the launch published itself
 * @param offeredQos for each stored input, bit 0 if it is known to be reliable, and bit 1 if
 *     transient local
 */
public record LaunchRecord(
    int formatVersion,
    LaunchFile launch,
    boolean isRunnable,
    List<String> skipped,
    long seed,
    String distribution,
    long originNs,
    long inputStartNs,
    long endNs,
    SortedSet<String> bagTopics,
    SortedSet<String> withheld,
    SortedMap<String, Long> offeredQos) {
  static final String ATTACHMENT = "__reprise/launch.json";
  static final int FORMAT_VERSION = 1;

  public static boolean isIn(Recording recording) {
    return recording.info().hasAttachment(ATTACHMENT);
  }

  /** False also for a file that cannot be opened, which is left for the check to say. */
  public static boolean isAt(Path file) {
    try (Recording recording = Recordings.open(file)) {
      return isIn(recording);
    } catch (RecordingException unreadable) {
      return false;
    }
  }

  public static LaunchRecord read(Recording recording) {
    return JsonAttachments.read(
            recording,
            ATTACHMENT,
            LaunchRecord.class,
            json -> {
              if (json.path("format_version").asInt() > FORMAT_VERSION) {
                throw JsonAttachments.refused(
                    recording,
                    ATTACHMENT,
                    "has a later format than this Reprise reads. Update Reprise");
              }
            })
        .orElseThrow(
            () ->
                RepriseException.refused(
                    recording.path()
                        + " is not the recording of a launch. Make one with `reprise ros2 launch"
                        + " --input BAG --record FILE`"));
  }

  public Qos offered(String topic) {
    return Qos.ofBits(offeredQos.getOrDefault(topic, 0L));
  }
}

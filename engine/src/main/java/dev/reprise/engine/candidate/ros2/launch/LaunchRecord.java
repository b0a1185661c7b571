package dev.reprise.engine.candidate.ros2.launch;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.text.Shell;
import dev.reprise.engine.candidate.ros2.LaunchFile;
import dev.reprise.engine.candidate.ros2.RecordedPaths;
import dev.reprise.engine.recording.delivery.Qos;
import dev.reprise.engine.recording.trace.JsonAttachments;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.RecordingException;
import dev.reprise.mcap.container.open.Recordings;
import java.nio.file.Files;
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
 * @param bagTypes the message type of each of the bag's topics
 * @param workingFolder empty unless an argument is an absolute path
 * @param argumentFiles the values of arguments that named a file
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
    SortedMap<String, Long> offeredQos,
    SortedMap<String, String> bagTypes,
    String workingFolder,
    List<String> argumentFiles) {
  static final String ATTACHMENT = "__reprise/launch.json";
  static final int FORMAT_VERSION = 2;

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
              if (json.path("format_version").asInt() == 1) {
                json.put("working_folder", "");
                json.putObject("bag_types");
                json.putArray("argument_files");
              }
            })
        .orElseThrow(
            () ->
                RepriseException.refused(
                    recording.path()
                        + " is not the recording of a launch. Make one with `reprise ros2 launch"
                        + " --input BAG --record FILE`"));
  }

  /**
   * With its arguments' paths as they are on this machine.
   *
   * @throws RepriseException if a file is missing, since a launch may go on without it
   */
  LaunchFile launchToday(RecordedPaths paths) {
    for (String file : argumentFiles) {
      if (launch.paths().anyMatch(file::equals) && !Files.exists(paths.today(file))) {
        throw RepriseException.refused(
            "the launch was given the file %s, and there is no %s. Run from the folder that it was recorded in, or name the launch again: reprise ros2 launch --replay FILE %s"
                .formatted(file, paths.today(file), Shell.command(launch.words())));
      }
    }
    return launch.relocated(paths);
  }

  public Qos offered(String topic) {
    return Qos.ofBits(offeredQos.getOrDefault(topic, 0L));
  }
}

package dev.reprise.engine.candidate.ros2;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.text.Secrets;
import dev.reprise.engine.recording.delivery.DeliveryLog;
import dev.reprise.engine.recording.delivery.RosProcess;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.RecordingException;
import dev.reprise.mcap.container.open.Recordings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The secrets that a ROS 2 process is given, on its command line and in its parameter files. */
public final class ProcessSecrets {
  private ProcessSecrets() {}

  /** Whether a delivery log holds one. True for a log that cannot be read to find out. */
  public static boolean areIn(Path log) {
    try (Recording recording = Recordings.open(log)) {
      return areIn(DeliveryLog.of(recording).process());
    } catch (RepriseException | RecordingException unreadable) {
      return true;
    }
  }

  static boolean areIn(RosProcess process) {
    List<Object> settings = new ArrayList<>(List.of(process.arguments(), process.launchWords()));
    for (Map<String, byte[]> files : List.of(process.files(), process.launchFiles())) {
      files.forEach(
          (name, content) ->
              settings.addAll(new ParameterValues().addFile(content, name).sections().values()));
    }
    return Secrets.areIn(settings);
  }

  /**
   * @param launchFiles further parameter files, from which its components get their values
   */
  static Secrets of(List<String> command, List<Path> launchFiles) {
    List<Object> settings = new ArrayList<>(List.of(command));
    Stream<Path> named = RosArguments.of(command).parameterFiles().stream().map(Path::of);
    for (Path file : Stream.concat(named, launchFiles.stream()).toList()) {
      try {
        settings.addAll(
            new ParameterValues()
                .addFile(ParameterFiles.read(file), file.toString())
                .sections()
                .values());
      } catch (RepriseException unreadable) {
        // The process itself says what is wrong with it.
      }
    }
    return Secrets.of(settings);
  }
}

package dev.reprise.engine.candidate.ros2;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.text.Secrets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The secrets that a ROS 2 process is given, on its command line and in its parameter files. */
final class ProcessSecrets {
  private ProcessSecrets() {}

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

package dev.reprise.engine.candidate.ros2;

import java.util.List;

/**
 * How a ROS 2 process is replayed or fed.
 *
 * @param recordedParameters whether it gets the parameter files' recorded content, not today's
 */
public record ProcessOptions(boolean recordedParameters) {
  public static final ProcessOptions DEFAULT = new ProcessOptions(false);

  /** As the command line spells them. */
  public List<String> flags() {
    return recordedParameters ? List.of("--recorded-parameters") : List.of();
  }
}

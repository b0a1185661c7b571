package dev.reprise.engine.candidate.ros2;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * How a ROS 2 process is replayed or fed.
 *
 * @param recordedParameters whether it gets the parameter files' recorded content, not today's
 * @param network whether it may reach the network
 * @param devices those that it may open
 */
public record ProcessOptions(boolean recordedParameters, boolean network, List<Path> devices) {
  public static final ProcessOptions DEFAULT = new ProcessOptions(false, false, List.of());

  /** As the command line spells them. */
  public List<String> flags() {
    List<String> flags = new ArrayList<>();
    if (recordedParameters) {
      flags.add("--recorded-parameters");
    }
    if (network) {
      flags.add("--allow-network");
    }
    devices.forEach(device -> flags.add("--allow-device=" + device));
    return flags;
  }
}

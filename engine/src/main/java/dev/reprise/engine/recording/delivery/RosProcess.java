package dev.reprise.engine.recording.delivery;

import java.util.List;
import java.util.Map;

/**
 * Who a process was, and how it was started.
 *
 * @param packageName empty unless it was installed in a package
 * @param files the content of each parameter file, by its path among the arguments
 * @param launchFiles the same for the parameter files that `ros2 launch` had read itself
 * @param workingFolder empty if unknown
 */
public record RosProcess(
    String packageName,
    String executable,
    String distribution,
    String middleware,
    List<String> arguments,
    Map<String, byte[]> files,
    Map<String, byte[]> launchFiles,
    String workingFolder) {
  public String name() {
    return (packageName + " " + executable).strip();
  }
}

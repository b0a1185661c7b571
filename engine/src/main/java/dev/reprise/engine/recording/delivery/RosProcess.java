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
 * @param launchWords what followed `ros2 launch`; empty if no launch is known to have started it
 * @param launchSources a hash of each other file that the launch had read, by its path
 * @param code a hash of its program, and of each library and module, by name
 */
public record RosProcess(
    String packageName,
    String executable,
    String distribution,
    String middleware,
    List<String> arguments,
    Map<String, byte[]> files,
    Map<String, byte[]> launchFiles,
    String workingFolder,
    List<String> launchWords,
    Map<String, Long> launchSources,
    Map<String, Long> code) {

  /** One of whose launch and code nothing is known. */
  public RosProcess(
      String packageName,
      String executable,
      String distribution,
      String middleware,
      List<String> arguments,
      Map<String, byte[]> files,
      Map<String, byte[]> launchFiles,
      String workingFolder) {
    this(
        packageName,
        executable,
        distribution,
        middleware,
        arguments,
        files,
        launchFiles,
        workingFolder,
        List.of(),
        Map.of(),
        Map.of());
  }

  public String name() {
    return (packageName + " " + executable).strip();
  }
}

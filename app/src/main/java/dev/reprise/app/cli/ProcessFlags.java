package dev.reprise.app.cli;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.candidate.ros2.ProcessOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** How a ROS 2 process is replayed or fed. */
final class ProcessFlags {
  @Option(
      names = "--recorded-parameters",
      description = "Give a ROS 2 process its parameter files as recorded, not as they are today.")
  boolean recordedParameters;

  @Option(
      names = "--allow-network",
      description =
          "Let a replayed or fed ROS 2 process reach the network. Its topics stay private.")
  boolean network;

  @Option(
      names = "--allow-device",
      paramLabel = "PATH",
      description = "Let a replayed or fed ROS 2 process open this device, such as /dev/video0.")
  List<Path> devices = new ArrayList<>();

  ProcessOptions options() {
    for (Path device : devices) {
      if (!Files.exists(device)) {
        throw RepriseException.refused("--allow-device: there is no " + device);
      }
    }
    return new ProcessOptions(recordedParameters, network, List.copyOf(devices));
  }

  boolean anyGiven() {
    return !options().equals(ProcessOptions.DEFAULT);
  }
}

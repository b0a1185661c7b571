package dev.reprise.app.cli;

import dev.reprise.engine.candidate.ros2.ProcessOptions;
import picocli.CommandLine.Option;

/** How a ROS 2 process is replayed. */
final class ProcessFlags {
  @Option(
      names = "--recorded-parameters",
      description = "Give a ROS 2 process its parameter files as recorded, not as they are today.")
  boolean recordedParameters;

  ProcessOptions options() {
    return new ProcessOptions(recordedParameters);
  }

  boolean anyGiven() {
    return !options().equals(ProcessOptions.DEFAULT);
  }
}

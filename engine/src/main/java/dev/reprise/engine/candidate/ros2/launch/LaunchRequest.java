package dev.reprise.engine.candidate.ros2.launch;

import dev.reprise.engine.candidate.ros2.ProcessOptions;
import java.util.List;

/**
 * How to run a launch.
 *
 * @param skipped names of nodes, executables or plugins
 * @param seed of the order of simultaneous events; 0 for the standard order
 * @param timeoutNs how long a process may keep the token
 */
public record LaunchRequest(
    LaunchFile launch, List<String> skipped, long seed, ProcessOptions options, long timeoutNs) {
  LaunchRequest withSeed(long other) {
    return new LaunchRequest(launch, skipped, other, options, timeoutNs);
  }
}

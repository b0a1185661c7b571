package dev.reprise.engine.candidate.ros2.launch;

import dev.reprise.engine.candidate.ros2.LaunchFile;
import dev.reprise.engine.candidate.ros2.ProcessOptions;
import dev.reprise.engine.workspace.graph.ParamOverride;
import java.util.List;

/**
 * How to run a launch.
 *
 * @param skipped names of nodes, executables or plugins
 * @param seed of the order of simultaneous events; 0 for the standard order
 * @param timeoutNs how long a process may keep the token
 */
public record LaunchRequest(
    LaunchFile launch,
    List<String> skipped,
    long seed,
    ProcessOptions options,
    long timeoutNs,
    List<ParamOverride> params) {

  /** With the launch's own parameters. */
  public LaunchRequest(
      LaunchFile launch, List<String> skipped, long seed, ProcessOptions options, long timeoutNs) {
    this(launch, skipped, seed, options, timeoutNs, List.of());
  }

  LaunchRequest withParams(List<ParamOverride> overrides) {
    return new LaunchRequest(launch, skipped, seed, options, timeoutNs, overrides);
  }

  LaunchRequest withSeed(long other) {
    return new LaunchRequest(launch, skipped, other, options, timeoutNs, params);
  }
}

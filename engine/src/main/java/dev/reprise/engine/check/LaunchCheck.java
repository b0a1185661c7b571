package dev.reprise.engine.check;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.candidate.graph.StoredReplay;
import dev.reprise.engine.candidate.ros2.LaunchFile;
import dev.reprise.engine.candidate.ros2.launch.LaunchReplay;
import dev.reprise.engine.candidate.ros2.launch.Shuffle;
import dev.reprise.engine.compare.judge.ComparisonSource;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.report.Provenance;
import dev.reprise.engine.runtime.link.RunPlan;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The recording of a ROS 2 launch, replayed by today's code, launch file and parameters. */
public final class LaunchCheck extends Check {
  /** Null for the launch that the baseline names. */
  private final @Nullable LaunchFile launch;

  LaunchCheck(Path baseline, @Nullable LaunchFile launch, CheckOptions options) {
    super(baseline, options);
    this.launch = launch;
  }

  /** Tries this many other orders of simultaneous events. */
  public Shuffle.Result shuffle(int count, RunControl control) {
    try (LaunchReplay replay = open(null, control.branch(_ -> {}, control::progress))) {
      return Shuffle.run(replay, count, control);
    }
  }

  @Override
  Verdict writeBaseline(Path newBaseline, RunControl control) {
    try (LaunchReplay replay = open(null, control)) {
      return replay.accept(newBaseline);
    }
  }

  @Override
  public Provenance provenance(List<String> output) {
    return new CommandLines(baseline, options).ofLaunch(launch, output);
  }

  @Override
  LaunchReplay open(@Nullable Path replayFile, RunControl control) {
    if (!options.nodes().isEmpty() || options.durationNs() != RunPlan.UNLIMITED) {
      throw RepriseException.refused(
          "a launch is replayed whole, so it takes neither --duration nor a list of nodes");
    }
    return LaunchReplay.open(
            baseline, launch, options.process(), options.nodeTimeoutNs(), replayFile, control)
        .withParams(options.params());
  }

  @Override
  ComparisonSource reopen(Path replayFile, RunControl control) {
    return StoredReplay.open(baseline, replayFile, false, control).madeWith(options.params());
  }
}

package dev.reprise.engine.check.cut;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.base.text.Decimals;
import dev.reprise.engine.base.text.Seconds;
import dev.reprise.engine.candidate.ros2.launch.LaunchRecord;
import dev.reprise.engine.check.CheckOptions;
import dev.reprise.engine.compare.tolerance.NearbyTolerances;
import dev.reprise.engine.recording.delivery.SteppedRecording;
import dev.reprise.engine.recording.trace.RecorderHealth;
import dev.reprise.engine.recording.trace.ReplayGrade;
import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.engine.recording.trace.TimeSpan;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.open.Recordings;
import java.nio.file.Path;
import java.util.List;

/**
 * Copies a range of time out of a recording, into a new MCAP file. A replay-grade recording stays
 * so, or is refused, unless a plain bag is asked for.
 *
 * @param startOffsetNs from the recording's first frame
 * @param durationNs the greatest long for all the rest
 * @param topics names or globs; empty for all. With some, the result is a plain bag
 * @param plain whether to make a ROS 2 bag with no trace
 */
public record Cut(
    Path source,
    Path target,
    long startOffsetNs,
    long durationNs,
    List<String> topics,
    boolean plain) {

  /**
   * @param frames on the user's topics
   * @param notes what was added, converted or left out
   * @param warnings what the cut cannot be relied on for
   */
  public record Result(
      boolean replayGrade, long frames, long spanNs, List<String> notes, List<String> warnings) {
    public String describe() {
      return "kept %d frame(s) over %s s, as %s"
          .formatted(
              frames,
              Decimals.rounded((double) spanNs / 1e9),
              replayGrade ? "a replay-grade recording" : "a plain bag");
    }
  }

  /**
   * Writes the target whole or not at all. For a graph's recording that is cut after its start,
   * this runs the workspace's nodes.
   *
   * @param options for those nodes, and the tolerances within which they must match the recording
   * @throws RepriseException with the reason, if no sound cut can be made
   */
  public Result run(CheckOptions options, RunControl control) {
    if (durationNs <= 0) {
      throw RepriseException.refused("--duration must be more than 0 seconds");
    }
    OutputFiles.requireAbsent(target);
    try (Recording recording = SteppedRecording.ifLog(Recordings.open(source))) {
      String damage = recording.info().damage();
      if (damage != null) {
        throw RepriseException.refused(
            damage + "\nCopy its sound part with `reprise bag recover`, and cut that");
      }
      TimeRange range = rangeIn(recording);
      boolean wantsPlain = plain || !topics.isEmpty();
      List<String> losses = losses(recording, range);
      if (!losses.isEmpty() && !wantsPlain) {
        throw RepriseException.refused(
            "%s is not whole, and a cut would hide that: %s. Cut before the first loss, or add --plain"
                .formatted(source, String.join("; ", losses)));
      }
      if (wantsPlain || !ReplayGrade.hasTrace(recording.info())) {
        return new PlainCut(this, recording, range, options, control).write(losses);
      }
      requireGraph(recording);
      Path tolerance =
          options.tolerance() == null ? NearbyTolerances.own(source) : options.tolerance();
      return new GraphCut(target, recording, range, options.withFiles(tolerance, null), control)
          .write();
    }
  }

  private TimeRange rangeIn(Recording recording) {
    TimeSpan span = TimeSpan.of(recording);
    if (Long.compareUnsigned(startOffsetNs, span.durationNs()) > 0) {
      throw RepriseException.refused(
          "--start-offset is past the end of %s, which lasts %s s"
              .formatted(source, Seconds.text(span.durationNs())));
    }
    return new TimeRange(span.startNs(), startOffsetNs, durationNs);
  }

  /** Those that may lie in the range. */
  private static List<String> losses(Recording recording, TimeRange range) {
    if (recording instanceof SteppedRecording stepped) {
      String incomplete = stepped.log().incomplete();
      return incomplete.isEmpty() ? List.of() : List.of(incomplete);
    }
    RecorderHealth health = RecorderHealth.read(recording);
    long wholeForNs = health.wholeForNs(recording.info());
    return wholeForNs != Long.MAX_VALUE && range.endOffsetNs() <= wholeForNs
        ? List.of()
        : health.problems(recording.info());
  }

  private void requireGraph(Recording recording) {
    if (recording instanceof SteppedRecording || LaunchRecord.isIn(recording)) {
      throw RepriseException.refused(
          """
          a cut of %s could not be replayed, because a ROS 2 process cannot save its state.
          Cut with --plain, and record a new baseline from that bag: reprise ros2 %s --input BAG ...\
          """
              .formatted(source, recording instanceof SteppedRecording ? "run" : "launch"));
    }
    if (!Reserved.isByReprise(recording.info())) {
      throw RepriseException.refused(
          "a cut of %s could not be replayed, because Reprise did not record it and cannot save its nodes' state. For its frames alone, add --plain"
              .formatted(source));
    }
  }
}

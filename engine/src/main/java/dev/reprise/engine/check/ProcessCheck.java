package dev.reprise.engine.check;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.candidate.ros2.ProcessCommand;
import dev.reprise.engine.candidate.ros2.ProcessReplay;
import dev.reprise.engine.candidate.ros2.ProcessRequest;
import dev.reprise.engine.candidate.ros2.Rerun;
import dev.reprise.engine.compare.judge.ComparisonSource;
import dev.reprise.engine.compare.tolerance.Tolerances;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.recording.delivery.DeliveryLog;
import dev.reprise.engine.report.Explanation;
import dev.reprise.engine.report.Provenance;
import dev.reprise.engine.runtime.link.RunPlan;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A delivery log, replayed to today's build of its ROS 2 process. */
public final class ProcessCheck extends Check {
  private final ProcessCommand command;

  ProcessCheck(Path log, ProcessCommand command, CheckOptions options) {
    super(log, options);
    this.command = command;
  }

  @Override
  public CheckResult runWithVerdictFile(RunControl control) {
    return DeliveryLog.isAt(baseline)
        ? new VerdictFile(baseline, control).around(command, () -> run(control))
        : run(control);
  }

  /**
   * The new baseline is an exact run on the log's inputs. The verdict is that of an ordinary
   * replay.
   */
  @Override
  Verdict writeBaseline(Path newBaseline, RunControl control) {
    OutputFiles.requireAbsent(newBaseline);
    if (options.process().recordedParameters()) {
      throw RepriseException.refused(
          "a new baseline is made with today's parameter files, so --recorded-parameters does not"
              + " apply");
    }
    try (ProcessReplay replay = open(null, control)) {
      Verdict verdict = replay.judge(Tolerances.NONE);
      if (verdict.exitCode() == ExitCode.NODE_FAILED
          || (verdict.exitCode() == ExitCode.REFUSED && !verdict.overlapMayExplain())) {
        throw new RepriseException(
            verdict.exitCode(), "no baseline was written: " + Explanation.of(verdict));
      }
      Rerun.writeBaseline(request(newBaseline), command, control);
      return verdict;
    }
  }

  @Override
  public Provenance provenance(List<String> output) {
    return new CommandLines(baseline, options).ofProcess(command, output);
  }

  @Override
  ProcessReplay open(@Nullable Path replayFile, RunControl control) {
    if (!options.nodes().isEmpty() || options.durationNs() != RunPlan.UNLIMITED) {
      throw RepriseException.refused(
          "a delivery log is replayed whole, so it takes neither --duration nor a list of nodes");
    }
    return ProcessReplay.open(request(replayFile), command, control);
  }

  @Override
  ComparisonSource reopen(Path replayFile, RunControl control) {
    return ProcessReplay.stored(baseline, replayFile, control);
  }

  private ProcessRequest request(@Nullable Path recordOut) {
    return new ProcessRequest(
        baseline, options.process(), options.nodeTimeoutNs(), recordOut, options.params());
  }
}

package dev.reprise.engine.check;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.base.files.ScratchFolder;
import dev.reprise.engine.base.text.OutputTail;
import dev.reprise.engine.candidate.graph.ResimRequest;
import dev.reprise.engine.candidate.ros2.ProcessCommand;
import dev.reprise.engine.candidate.ros2.ProcessReplay;
import dev.reprise.engine.candidate.ros2.ProcessRequest;
import dev.reprise.engine.compare.tolerance.Tolerances;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.recording.delivery.DeliveryLog;
import dev.reprise.engine.report.Explanation;
import dev.reprise.engine.runtime.link.RunPlan;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Judges today's build of a ROS 2 process against its delivery log. */
public record ProcessVerification(
    ResimRequest request, ProcessCommand command, @Nullable Path tolerance) {
  /** Also writes the verdict beside the log, where that can be done. */
  public GateResult runWithVerdictFile(RunControl control) {
    return DeliveryLog.isAt(request.recording())
        ? new VerdictFile(request.recording(), control).around(command, () -> run(control))
        : run(control);
  }

  public static ProcessRequest ofProcess(ResimRequest request) {
    if (!request.nodes().isEmpty() || request.durationNs() != RunPlan.UNLIMITED) {
      throw RepriseException.refused(
          "a delivery log is replayed whole, so it takes neither --duration nor a list of nodes");
    }
    return new ProcessRequest(
        request.recording(), request.process(), request.nodeTimeoutNs(), request.recordOut());
  }

  static Verdict accept(ResimRequest request, ProcessCommand command, RunControl control) {
    Path target = requireNonNull(request.recordOut());
    OutputFiles.requireAbsent(target);
    if (request.process().recordedParameters()) {
      throw RepriseException.refused(
          "a new baseline is made with today's parameter files, so --recorded-parameters does not"
              + " apply");
    }
    try (ScratchFolder scratch = ScratchFolder.create("reprise-accept-");
        ProcessReplay replay =
            ProcessReplay.open(
                ofProcess(request.withRecordOut(scratch.path().resolve("new.mcap"))),
                command,
                control)) {
      Verdict verdict = replay.judge(Tolerances.NONE);
      if (!verdict.passed() && verdict.exitCode() != ExitCode.DATA_DIVERGED) {
        throw new RepriseException(
            verdict.exitCode(),
            "no baseline was written: "
                + Explanation.of(verdict)
                + (verdict.exitCode() == ExitCode.SCHEDULE_DIVERGED
                    ? ". Code that takes its inputs differently needs a new recording, live or with"
                        + " --input BAG"
                    : ""));
      }
      OutputFiles.copyToNew(scratch.path().resolve("new.mcap"), target);
      return verdict;
    } catch (IOException failure) {
      throw RepriseException.cannot("write " + target, failure);
    }
  }

  /** A failure is a result too. */
  public GateResult run(RunControl outer) {
    OutputTail output = new OutputTail();
    RunControl control = outer.branch(output.andThen(outer::log), outer::progress);
    try (ProcessReplay replay = ProcessReplay.open(ofProcess(request), command, control)) {
      Verdict verdict = replay.judgeBy(tolerance);
      return GateResult.of(
          verdict, Provenances.ofProcess(request, command, tolerance, output.lines()));
    } catch (RuntimeException | OutOfMemoryError failure) {
      return GateResult.ofFailure(
          failure, Provenances.ofProcess(request, command, tolerance, output.lines()));
    }
  }
}

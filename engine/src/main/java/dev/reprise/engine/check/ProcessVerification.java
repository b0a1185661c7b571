package dev.reprise.engine.check;

import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.text.OutputTail;
import dev.reprise.engine.candidate.graph.ResimRequest;
import dev.reprise.engine.candidate.ros2.ProcessCommand;
import dev.reprise.engine.candidate.ros2.ProcessReplay;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.recording.delivery.DeliveryLog;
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

  /** A failure is a result too. */
  public GateResult run(RunControl outer) {
    OutputTail output = new OutputTail();
    RunControl control = outer.branch(output.andThen(outer::log), outer::progress);
    try (ProcessReplay replay = ProcessReplay.open(request, command, control)) {
      Verdict verdict = replay.judgeBy(tolerance);
      return GateResult.of(
          verdict, Provenances.ofProcess(request, command, tolerance, output.lines()));
    } catch (RuntimeException | OutOfMemoryError failure) {
      return GateResult.ofFailure(
          failure, Provenances.ofProcess(request, command, tolerance, output.lines()));
    }
  }
}

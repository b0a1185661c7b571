package dev.reprise.engine.check;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.files.ScratchFolder;
import dev.reprise.engine.base.text.OutputTail;
import dev.reprise.engine.candidate.cerulion.CerulionRun;
import dev.reprise.engine.candidate.graph.Determinism;
import dev.reprise.engine.candidate.graph.Resim;
import dev.reprise.engine.candidate.graph.ResimRequest;
import dev.reprise.engine.candidate.recording.Diff;
import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.candidate.ros2.ProcessCommand;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.recording.delivery.DeliveryLog;
import dev.reprise.engine.report.CerulionReport;
import dev.reprise.engine.report.Provenance;
import dev.reprise.engine.report.Report;
import dev.reprise.engine.report.TextReport;
import dev.reprise.engine.runtime.ChildJvm;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.engine.workspace.build.RanCode;
import dev.reprise.mcap.container.RecordingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Judges today's code against one recording, with whichever program can run the workspace's nodes.
 *
 * @param replays how often to replay it
 */
public record Verification(
    ResimRequest request, @Nullable Path tolerance, int replays, boolean strictState) {
  /** Writes {@link ResimRequest#recordOut} as a new baseline, of a graph or of a process. */
  public static Verdict accept(ResimRequest request, RunControl control) {
    return DeliveryLog.isAt(request.recording())
        ? ProcessVerification.accept(request, ProcessCommand.RECORDED, control)
        : Resim.accept(request, control);
  }

  /** A failure is a result too. */
  public GateResult run(RunControl outer) {
    if (DeliveryLog.isAt(request.recording())) {
      return process().run(outer);
    }
    OutputTail output = new OutputTail();
    RunControl control = outer.branch(output.andThen(outer::log), outer::progress);
    try {
      if (isForCerulion(request)) {
        return byCerulion(control, output);
      }
      return GateResult.of(verdict(control), provenance(output));
    } catch (RuntimeException | OutOfMemoryError failure) {
      return GateResult.ofFailure(failure, provenance(output));
    }
  }

  /**
   * The same, but a delivery log also gets its verdict beside it, and each of its replays is
   * judged.
   */
  public GateResult runAlone(RunControl control) {
    if (!DeliveryLog.isAt(request.recording())) {
      return run(control);
    }
    if (replays > 1 && request.recordOut() != null) {
      throw RepriseException.refused(
          "for a delivery log, --record-out keeps one replay, so it does not go with --repeat");
    }
    GateResult result = process().runWithVerdictFile(control);
    for (int replay = 2; replay <= replays && result.exitCode() == ExitCode.PASS; replay++) {
      control.log("replay " + (replay - 1) + " of " + replays + " passed");
      result = process().runWithVerdictFile(control);
    }
    return result;
  }

  private ProcessVerification process() {
    return new ProcessVerification(request, ProcessCommand.RECORDED, tolerance);
  }

  /** Runs the nodes, logs what they did, and fails only if one of them does. */
  public ExitCode runWithoutVerdict(RunControl control) {
    if (isForCerulion(request)) {
      CerulionRun run = cerulion(false, control);
      if (!run.problem().isEmpty()) {
        throw new RepriseException(run.exitCode(), run.problem());
      }
      return run.exitCode();
    }
    Verdict verdict = verdict(control);
    TextReport.linesWithoutVerdict(verdict).forEach(control::log);
    return verdict.subject().nodeFailures().isEmpty() ? ExitCode.PASS : ExitCode.NODE_FAILED;
  }

  private Verdict verdict(RunControl control) {
    if (replays > 1) {
      return Determinism.check(request, tolerance, replays, strictState, control).verdict();
    }
    // The nodes' JVM starts while the recording is opened and the nodes are built.
    try (ChildJvm jvm =
            workspace(request)
                .filter(found -> Files.isDirectory(found.root()))
                .map(found -> ChildJvm.start(found, false, control::log))
                .orElse(null);
        Resim resim = Resim.open(request, control)) {
      return resim.in(jvm).withStrictState(strictState).judgeBy(tolerance);
    }
  }

  private GateResult byCerulion(RunControl control, OutputTail output) {
    try (ScratchFolder scratch = ScratchFolder.create("reprise-cerulion-")) {
      Path replayed =
          Objects.requireNonNullElse(request.recordOut(), scratch.path().resolve("replayed.mcap"));
      CerulionRun run =
          new Verification(request.withRecordOut(replayed), tolerance, replays, strictState)
              .cerulion(true, control);
      ObjectNode theirs = run.report();
      if (theirs == null || !run.problem().isEmpty()) {
        throw new RepriseException(run.exitCode(), run.problem());
      }
      Provenance provenance = provenance(output);
      if (run.exitCode() == ExitCode.PASS || !run.recordedOut()) {
        return new GateResult(
            run.exitCode(),
            CerulionReport.summary(theirs, run.exitCode()),
            List.of(),
            "",
            () -> CerulionReport.of(theirs, run.exitCode(), provenance),
            RanCode.WHOLE_WORKSPACE);
      }
      return withDiff(CerulionReport.of(theirs, run.exitCode(), provenance), replayed, control);
    }
  }

  /** Our diff only adds detail, so Cerulion's verdict stands where it cannot be made. */
  private GateResult withDiff(Report theirs, Path replayed, RunControl control) {
    try {
      DiffRequest diff = CerulionRun.diffRequest(request.recording(), replayed);
      Verdict verdict =
          Diff.run(
              diff, tolerance, Workspace.types(Workspace.resolve(request.workspace())), control);
      Report both =
          CerulionReport.withDiff(
              theirs, Report.of(verdict, Provenances.ofDiff(diff, request.workspace(), tolerance)));
      return new GateResult(
          theirs.exitCode(),
          theirs.summary(),
          TextReport.linesByField(verdict),
          "",
          () -> both,
          RanCode.WHOLE_WORKSPACE);
    } catch (RepriseException | RecordingException noDiff) {
      return new GateResult(
          theirs.exitCode(),
          theirs.summary(),
          List.of(
              "NOTE: the replayed frames could not be compared by field: " + noDiff.getMessage()),
          "",
          () -> theirs,
          RanCode.WHOLE_WORKSPACE);
    }
  }

  private CerulionRun cerulion(boolean verify, RunControl control) {
    if (replays > 1) {
      throw RepriseException.refused(
          "cerulion runs this workspace's nodes, and it has no --repeat");
    }

    return CerulionRun.run(request, verify, tolerance, strictState, control);
  }

  private static boolean isForCerulion(ResimRequest request) {
    return workspace(request).filter(CerulionRun::handles).isPresent();
  }

  /** Unchecked, since a fault of the recording is named first. */
  private static Optional<Workspace> workspace(ResimRequest request) {
    Path folder = request.workspace();
    return folder == null ? Workspace.nearest(Path.of("")) : Optional.of(new Workspace(folder));
  }

  private Provenance provenance(OutputTail output) {
    List<String> flags =
        new ArrayList<>(replays > 1 ? List.of("--repeat", String.valueOf(replays)) : List.of());
    if (strictState) {
      flags.add("--strict-state");
    }
    return Provenances.ofResim(request, tolerance, flags, output.lines());
  }
}

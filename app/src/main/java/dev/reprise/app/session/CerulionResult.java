package dev.reprise.app.session;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.candidate.cerulion.CerulionRun;
import dev.reprise.engine.candidate.graph.ResimRequest;
import dev.reprise.engine.check.Provenances;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.engine.report.CerulionReport;
import dev.reprise.engine.report.Provenance;
import dev.reprise.engine.report.saved.SavedReport;
import dev.reprise.engine.workspace.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the {@code cerulion} command made of the open recording, and the frames that it replayed.
 */
record CerulionResult(SavedReport report, LocatedRuns runs) {
  /**
   * Call it from a job.
   *
   * @param toleranceFile passed on if it exists
   * @throws RepriseException where the command came to no verdict
   */
  static CerulionResult of(
      IndexedRecording baseline,
      Workspace workspace,
      @Nullable Path toleranceFile,
      Workbench workbench,
      RunControl control) {
    Path recording = baseline.recording().path();
    Path rules = toleranceFile != null && Files.exists(toleranceFile) ? toleranceFile : null;
    return workbench.withReplayFile(
        replayed -> {
          CerulionRun run =
              workbench.cerulion.verify(
                  ResimRequest.whole(recording, workspace.root(), replayed), rules, control);
          if (run.report() == null || !run.problem().isEmpty()) {
            throw new RepriseException(run.exitCode(), run.problem());
          }
          Provenance provenance =
              Provenances.ofResim(
                  ResimRequest.whole(recording, workspace.root(), null),
                  rules,
                  List.of(),
                  List.of());
          SavedReport report =
              SavedReport.of(
                  recording.toString(),
                  CerulionReport.of(run.report(), run.exitCode(), provenance).json());
          return new CerulionResult(
              report,
              run.recordedOut()
                  ? new RunFinder(report, workbench, workspace, control)
                      .compare(baseline, replayed, rules)
                  : new LocatedRuns(baseline, null, null, List.of("It kept no replayed frames.")));
        },
        result -> result.runs().candidate());
  }
}

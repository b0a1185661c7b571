package dev.reprise.app.session;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.candidate.cerulion.CerulionRun;
import dev.reprise.engine.check.CerulionCheck;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.engine.report.saved.SavedReport;
import dev.reprise.engine.workspace.Workspace;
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
   * @throws RepriseException where the command came to no verdict
   */
  static CerulionResult of(
      CerulionCheck check,
      IndexedRecording baseline,
      Workspace workspace,
      @Nullable Path rules,
      Workbench workbench,
      RunControl control) {
    Path recording = baseline.recording().path();

    return workbench.withReplayFile(
        replayed -> {
          CerulionRun run = workbench.cerulion.verify(check, replayed, control);
          SavedReport report =
              SavedReport.of(recording.toString(), check.reportOf(run, List.of()).json());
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

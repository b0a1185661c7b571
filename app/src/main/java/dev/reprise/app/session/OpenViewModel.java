package dev.reprise.app.session;

import dev.reprise.app.demo.Demo;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.candidate.ros2.launch.LaunchRecord;
import dev.reprise.engine.check.suite.SuiteRecording;
import dev.reprise.engine.recording.delivery.DeliveryLog;
import dev.reprise.engine.recording.index.Events;
import dev.reprise.engine.recording.index.FrameIndex;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.engine.recording.trace.ReplayGrade;
import dev.reprise.engine.recording.trace.Vocabulary;
import dev.reprise.engine.report.DeliveryVerdict;
import dev.reprise.engine.report.saved.ReportFile;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.open.Recordings;
import dev.reprise.views.verdict.Status;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Opens recordings, reports and workspaces. That runs no code, unless a request asks for a run. */
public final class OpenViewModel {
  private final RunsViewModel runs;
  private final ReportViewModel reports;
  private final CheckViewModel checks;
  private final SuiteViewModel suite;
  private final ToleranceChoice toleranceChoice;
  private final StatusViewModel status;
  private final Jobs jobs;
  private final RecordingStore store;

  OpenViewModel(
      RunsViewModel runs,
      ReportViewModel reports,
      CheckViewModel checks,
      SuiteViewModel suite,
      ToleranceChoice toleranceChoice,
      StatusViewModel status,
      Jobs jobs,
      RecordingStore store) {
    this.runs = runs;
    this.reports = reports;
    this.checks = checks;
    this.suite = suite;
    this.toleranceChoice = toleranceChoice;
    this.status = status;
    this.jobs = jobs;
    this.store = store;
  }

  public void start(WindowRequest request) {
    Path recording = request.recording();
    toleranceChoice.choose(request.tolerance(), request.exact());
    runs.setFlags(request.flags());
    inWorkspace(
        request.workspace(),
        () -> {
          if (recording != null) {
            open(recording, request.against(), request.runAtOnce());
            runs.setOverrides(request.flags().optionsIn(null).params());
          }
        });
  }

  /** A recording, a report or the folder of a suite. */
  public void open(Path path) {
    suite.close();
    open(path, null, false);
  }

  public void open(DiffRequest request) {
    suite.close();
    open(request.baseline(), request, true);
  }

  /** One that the suite has verified is replayed again, under the same tolerances. */
  public void open(SuiteViewModel.Row row) {
    Path rules;
    try {
      rules = row.recording().tolerance(toleranceChoice.named());
    } catch (RepriseException ambiguous) {
      status.hint(ambiguous.getMessage());
      return;
    }
    toleranceChoice.whenSaved(
        () -> {
          toleranceChoice.useSuiteRules(rules);
          suite.setShown(false);
          openRecording(row.recording().file(), null, row.exit() != null);
        });
  }

  /** Closes the recording that was opened from the suite's table. */
  public void backToSuite() {
    toleranceChoice.whenSaved(
        () -> {
          jobs.abandon();
          reports.close(false);
          runs.closeBoth();
          toleranceChoice.useSuiteRules(null);
          suite.setShown(true);
        });
  }

  /** Compares the open recording with another, or with the same one in another way. */
  public void compare(DiffRequest request) {
    IndexedRecording baseline = runs.inspection().baseline();
    if (baseline == null || DeliveryLog.is(baseline.recording())) {
      // How a delivery log is read depends on what it is compared with.
      open(request);
    } else {
      runs.setOverrides(List.of());
      runs.setDiff(request);
      checks.run();
    }
  }

  /** Opens the recording again, since a workspace brings message types. */
  public void chooseWorkspace(Path folder) {
    if (reports.fileProperty().get() != null) {
      inWorkspace(folder, reports::reload);
    } else {
      Optional<Path> baseline = runs.baselinePath();
      DiffRequest diff = runs.diff();
      inWorkspace(folder, () -> baseline.ifPresent(path -> open(path, diff, false)));
    }
  }

  public void demo() {
    suite.close();
    status.show("RECORDING", "Recording the obstacle example, then changing its controller");
    jobs.begin(
        Demo::recordedAndChanged,
        demo -> inWorkspace(demo.workspace(), () -> open(demo.recording(), null, true)));
  }

  private void inWorkspace(@Nullable Path folder, Runnable then) {
    jobs.begin(
        _ ->
            folder == null
                ? Workspace.nearest(Path.of(""))
                : Optional.of(Workspace.resolve(folder)),
        found -> {
          runs.setWorkspace(found.orElse(null));
          then.run();
        });
  }

  private void open(Path path, @Nullable DiffRequest diff, boolean thenRun) {
    if (ReportFile.looksLikeJson(path)) {
      reports.open(path, diff == null ? List.of() : List.of(diff.candidate()));
    } else if (diff != null && ReportFile.looksLikeJson(diff.candidate())) {
      reports.open(diff.candidate(), List.of(path));
    } else if (diff == null
        && Files.isDirectory(path)
        && !Recordings.looksLikeRecording(path.resolve("metadata.yaml"))) {
      openFolder(path, thenRun);
    } else if (diff == null && !thenRun && DeliveryVerdict.isCurrentFor(path)) {
      reports.open(DeliveryVerdict.beside(path), List.of(path));
    } else {
      openRecording(path, diff, thenRun || diff != null);
    }
  }

  private void openFolder(Path folder, boolean thenRun) {
    Path named = toleranceChoice.named();
    reports.close(false);
    runs.closeBoth();
    status.show("OPENING", "Reading " + folder);
    jobs.begin(
        _ -> isSplitBag(folder) ? List.<SuiteRecording>of() : SuiteRecording.in(folder, named),
        recordings -> {
          if (recordings.isEmpty()) {
            openRecording(folder, null, thenRun);
            return;
          }
          if (toleranceChoice.isExact()) {
            status.report(
                RepriseException.refused(
                    "a suite judges each recording by its tolerance file. Open it without"
                        + " --exact"));
            return;
          }
          suite.open(folder, recordings);
          if (thenRun) {
            suite.run();
          }
        });
  }

  /** The numbered files of a bag that lost its metadata, as opposed to numbered baselines. */
  private static boolean isSplitBag(Path folder) {
    if (!Recordings.looksLikeRecording(folder)) {
      return false;
    }
    try (Recording first = Recordings.open(SuiteRecording.in(folder, null).getFirst().file())) {
      return !ReplayGrade.hasTrace(first.info())
          && !DeliveryLog.is(first)
          && !LaunchRecord.isIn(first);
    }
  }

  private void openRecording(Path path, @Nullable DiffRequest diff, boolean thenRun) {
    Workspace workspace = runs.workspace();
    reports.close(false);
    runs.closeBoth();
    runs.setDiff(diff);
    if (thenRun) {
      runs.startComparing();
    }
    try {
      toleranceChoice.follow(diff == null ? path : null);
    } catch (RepriseException ambiguous) {
      // The recording can still be looked at. A run refuses for the same reason.
      status.log().append(ambiguous.getMessage());
    }
    status.show("OPENING", "Reading " + path);
    jobs.begin(
        control ->
            diff == null
                ? store.open(path, workspace, control)
                : store.openForDiff(path, workspace, control),
        opened -> {
          runs.inspection().showBaseline(opened);
          status.show(describe(opened.index()));
          if (thenRun) {
            checks.run();
          }
        },
        runs::release);
  }

  private static Status describe(FrameIndex index) {
    String contents =
        String.format(
            Locale.ROOT,
            "%,d frame(s) on %,d topic(s)",
            index.topics().values().stream().mapToLong(Events::size).sum(),
            index.topics().size());
    if (index.damage().isPresent()) {
      return new Status(
          Status.Tone.FAILED,
          "DAMAGED",
          "Showing the " + contents + " that come before the damage.",
          null);
    }
    if (index.words() == Vocabulary.PROCESS) {
      return Status.neutral(
          "NOT JUDGED",
          "A delivery log with " + contents + ". Run replays its process from the sourced ROS 2.");
    }
    return Status.neutral(
        "NOT JUDGED",
        contents
            + (index.steps().size() == 0
                ? ". It has no scheduler trace to replay, but it can be compared with another"
                    + " recording."
                : ". Run replays the workspace's nodes and compares what they publish."));
  }
}

package dev.reprise.app.session;

import dev.reprise.app.demo.Demo;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.recording.delivery.DeliveryLog;
import dev.reprise.engine.recording.index.Events;
import dev.reprise.engine.recording.index.FrameIndex;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.engine.recording.trace.Vocabulary;
import dev.reprise.engine.report.DeliveryVerdict;
import dev.reprise.engine.report.saved.ReportFile;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.views.verdict.Status;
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
  private final ToleranceChoice toleranceChoice;
  private final StatusViewModel status;
  private final Jobs jobs;
  private final RecordingStore store;

  OpenViewModel(
      RunsViewModel runs,
      ReportViewModel reports,
      CheckViewModel checks,
      ToleranceChoice toleranceChoice,
      StatusViewModel status,
      Jobs jobs,
      RecordingStore store) {
    this.runs = runs;
    this.reports = reports;
    this.checks = checks;
    this.toleranceChoice = toleranceChoice;
    this.status = status;
    this.jobs = jobs;
    this.store = store;
  }

  public void start(WindowRequest request) {
    Path recording = request.recording();
    toleranceChoice.choose(request.tolerance(), request.exact());
    inWorkspace(
        request.workspace(),
        () -> {
          if (recording != null) {
            open(recording, request.against(), request.runAtOnce());
          }
        });
  }

  /** A recording or a report. */
  public void open(Path path) {
    open(path, null, false);
  }

  public void open(DiffRequest request) {
    open(request.baseline(), request, true);
  }

  /** Compares the open recording with another, or with the same one in another way. */
  public void compare(DiffRequest request) {
    IndexedRecording baseline = runs.inspection().baseline();
    if (baseline == null || DeliveryLog.is(baseline.recording())) {
      // How a delivery log is read depends on what it is compared with.
      open(request);
    } else {
      runs.setDiff(request);
      checks.run();
    }
  }

  /** Opens the recording again, since a workspace brings message types. */
  public void chooseWorkspace(Path folder) {
    if (reports.fileProperty().get() != null) {
      inWorkspace(folder, reports::reload);
    } else {
      start(
          new WindowRequest(
              runs.baselinePath().orElse(null), folder, false, runs.diff(), null, false));
    }
  }

  public void demo() {
    status.show("RECORDING", "Recording the obstacle example, then changing its controller");
    jobs.begin(
        Demo::recordedAndChanged,
        demo -> start(new WindowRequest(demo.recording(), demo.workspace(), true)));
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
    } else if (diff == null && !thenRun && DeliveryVerdict.isCurrentFor(path)) {
      reports.open(DeliveryVerdict.beside(path), List.of(path));
    } else {
      openRecording(path, diff, thenRun || diff != null);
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

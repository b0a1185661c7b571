package dev.reprise.app.session;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.Stall;
import dev.reprise.engine.base.text.Seconds;
import dev.reprise.engine.candidate.cerulion.CerulionRun;
import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.check.BaseCheck;
import dev.reprise.engine.check.CerulionCheck;
import dev.reprise.engine.check.Check;
import dev.reprise.engine.check.CheckOptions;
import dev.reprise.engine.check.DiffCheck;
import dev.reprise.engine.check.GraphCheck;
import dev.reprise.engine.check.LaunchCheck;
import dev.reprise.engine.check.ProcessCheck;
import dev.reprise.engine.check.RecordingCheck;
import dev.reprise.engine.check.cached.CachedComparison;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.engine.report.saved.SavedReport;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.mcap.container.Recording;
import dev.reprise.views.verdict.Status;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ReadOnlyDoubleProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** Runs the open {@link Check}: to judge it, to test its determinism, or to accept its result. */
public final class CheckViewModel {
  /** Cerulion's verdict, and the frames that it replayed. */
  private record CerulionResult(SavedReport report, LocatedRuns located) {}

  private final RunsViewModel runs;
  private final ReportViewModel reports;
  private final VerdictViewModel verdicts;
  private final ToleranceChoice toleranceChoice;
  private final StatusViewModel status;
  private final Jobs jobs;
  private final Services services;
  private final ObservableValue<Boolean> busy;
  private final ObservableValue<Replay> replay;

  /** The second recording of the comparison on screen; null for a replay. */
  private @Nullable Path shownAgainst;

  CheckViewModel(
      RunsViewModel runs,
      ReportViewModel reports,
      VerdictViewModel verdicts,
      ToleranceChoice toleranceChoice,
      StatusViewModel status,
      Jobs jobs,
      Services services) {
    this.runs = runs;
    this.reports = reports;
    this.verdicts = verdicts;
    this.toleranceChoice = toleranceChoice;
    this.status = status;
    this.jobs = jobs;
    this.services = services;

    busy = jobs.runningProperty().or(verdicts.pendingProperty());
    replay =
        Bindings.createObjectBinding(
            () -> Replay.of(runs),
            runs.inspection().baselineProperty(),
            runs.diffProperty(),
            runs.workspaceProperty());
    jobs.runningProperty()
        .addListener(
            (_, _, running) -> {
              if (!running) {
                status.explainOutdated();
              }
            });
  }

  /** From 0 to 1, or negative while that is not known. */
  public ReadOnlyDoubleProperty progressProperty() {
    return jobs.progressProperty();
  }

  public ObservableValue<Boolean> busyProperty() {
    return busy;
  }

  public ObservableValue<Replay> replayProperty() {
    return replay;
  }

  /** Whether the views show an earlier run than the banner speaks of. */
  public boolean showsEarlierRun() {
    return status.isOutdated() && runs.inspection().verdict() != null;
  }

  public void run() {
    run(true);
  }

  void run(boolean selectDivergence) {
    IndexedRecording baseline = runs.inspection().baseline();
    if (baseline == null || lacksWorkspace(runs.check(runs.options(null)))) {
      return;
    }
    runs.startComparing();
    DiffRequest diff = runs.diff();
    // The last comparison stays until this run has something to show in its place.
    boolean keeps =
        reports.shownProperty().get() == null
            && !verdicts.pendingProperty().get()
            && Objects.equals(shownAgainst, diff == null ? null : diff.candidate());
    reports.close(true);
    status.log().clear();
    if (!keeps) {
      runs.closeCandidate();
    }
    status.setOutdated(true);
    try {
      toleranceChoice.follow(diff == null ? baseline.recording().path() : null);
    } catch (RepriseException ambiguous) {
      status.report(ambiguous);
      return;
    }
    verdicts.tolerances().refresh();
    Check check = runs.check(runs.options(verdicts.savedToleranceFile()));
    status.show(
        switch (check) {
          case DiffCheck _ ->
              Status.neutral("COMPARING", "Reading " + requireNonNull(diff).candidate());
          case RecordingCheck _ -> Status.neutral("CHECKING", "Reading the recording");
          case ProcessCheck _ -> Status.neutral("RUNNING", "Replaying the process");
          case LaunchCheck _ -> Status.neutral("RUNNING", "Replaying the launch");
          case GraphCheck _, BaseCheck _ ->
              Status.neutral(
                  "RUNNING", "Replaying the nodes of " + requireNonNull(runs.workspace()).root());
          case CerulionCheck _ ->
              Status.neutral(
                  "RUNNING", "Calling cerulion in " + requireNonNull(runs.workspace()).root());
        });
    if (check instanceof CerulionCheck cerulion) {
      callCerulion(cerulion, baseline);
    } else {
      measure(check, baseline.recording(), selectDivergence);
    }
  }

  public void cancel() {
    if (jobs.abandon()) {
      runs.inspection().showProvisional(Map.of());
      status.show(judgedOr(Status.neutral("CANCELLED", "Nothing was judged.")));
    }
  }

  /** Replays twice, and says which nodes are flaky and which changed. */
  public void checkDeterminism() {
    replayAside(
        runs.options(null).withReplays(2),
        Status.neutral("CHECKING", "Replaying twice"),
        (check, control) -> check.repeat(control).findings());
  }

  public void accept(Path newBaseline) {
    replayAside(
        runs.options(null),
        Status.neutral("ACCEPTING", "Writing " + newBaseline),
        (check, control) -> {
          Verdict _ = check.accept(newBaseline, control);
          return List.of("New baseline written to " + newBaseline + ". The open one is unchanged.");
        });
  }

  private Status judgedOr(Status otherwise) {
    return status.isOutdated() ? otherwise : verdicts.statusOr(otherwise);
  }

  private void dropEarlierRun() {
    runs.closeCandidate();
    status.setOutdated(false);
  }

  private void showSoFar(Map<String, BitSet> differing) {
    if (runs.inspection().verdict() != null) {
      runs.closeCandidate();
    }
    runs.inspection().showProvisional(differing);
  }

  private void measure(Check check, Recording baseline, boolean selectDivergence) {
    RecordingStore store = services.store;
    Workspace workspace = runs.workspace();
    DiffRequest diff = runs.diff();
    Status running = status.bannerProperty().get();
    jobs.begin(
        control ->
            store.withReplayFile(
                file -> {
                  control.onStall(
                      stall ->
                          jobs.whileAwaited(control)
                              .execute(
                                  () ->
                                      status.show(
                                          stall.map(CheckViewModel::describe).orElse(running))));
                  check.sharing(services.jvms).prepare();
                  CachedComparison comparison =
                      check.compare(
                          file,
                          control,
                          new LiveDifferences(jobs.whileAwaited(control), this::showSoFar));
                  // For the next run.
                  check.prepare();
                  if (diff != null) {
                    return new MeasuredRun(
                        comparison, store.openForDiff(diff.candidate(), workspace, control));
                  }
                  return new MeasuredRun(
                      comparison,
                      Files.exists(file)
                          ? store.openReplay(baseline, file, workspace, control)
                          : null);
                },
                MeasuredRun::candidate),
        measured -> {
          dropEarlierRun();
          shownAgainst = diff == null ? null : diff.candidate();
          verdicts.show(measured, selectDivergence);
        },
        measured -> runs.release(measured.candidate()));
  }

  /** Cerulion judges for itself, so its result is shown as a report. */
  private void callCerulion(CerulionCheck check, IndexedRecording baseline) {
    Workspace workspace = runs.workspace();
    Path toleranceFile = verdicts.savedToleranceFile();
    jobs.begin(
        control ->
            services.store.withReplayFile(
                file -> {
                  CerulionRun run = services.cerulion.verify(check, file, control);
                  SavedReport report =
                      new SavedReport(
                          baseline.recording().path().toString(), check.reportOf(run, List.of()));
                  return new CerulionResult(
                      report,
                      run.recordedOut()
                          ? new RunFinder(report, services.store, workspace, control)
                              .compare(baseline, file, toleranceFile)
                          : new LocatedRuns(
                              baseline, null, null, List.of("It kept no replayed frames.")));
                },
                result -> result.located().candidate()),
        result -> {
          dropEarlierRun();
          reports.show(result.report(), result.located());
        },
        result -> runs.release(result.located().candidate()));
  }

  /**
   * Replays the baseline and shows the lines that result, but keeps the verdict that is on screen.
   */
  void replayAside(
      CheckOptions options, Status meanwhile, BiFunction<Check, RunControl, List<String>> work) {
    if (runs.baselinePath().isEmpty() || busy.getValue()) {
      status.hint(
          runs.baselinePath().isEmpty()
              ? "Open a recording first."
              : "Wait for the run to end, or cancel it.");
      return;
    }
    Check check = runs.replay(options);
    if (lacksWorkspace(check)) {
      return;
    }
    Status before = status.bannerProperty().get();
    status.show(meanwhile.badge(), meanwhile.sentence());
    jobs.begin(
        control -> work.apply(check, control),
        lines -> {
          lines.forEach(status.log()::append);
          status.hint(String.join("\n", lines));
          status.show(judgedOr(before));
        });
  }

  /** The banner says so if it does. */
  private boolean lacksWorkspace(Check check) {
    boolean lacks =
        switch (check) {
          case GraphCheck _, BaseCheck _, CerulionCheck _ -> runs.workspace() == null;
          case DiffCheck _, ProcessCheck _, LaunchCheck _, RecordingCheck _ -> false;
        };
    if (lacks) {
      status.show("NO WORKSPACE", Replay.NO_WORKSPACE.obstacle());
    }
    return lacks;
  }

  private static Status describe(Stall stall) {
    return Status.neutral(
        "WAITING",
        "Node '%s' has not returned for %d s%s. It counts as hung after %s s."
            .formatted(
                stall.nodeId(),
                stall.seconds(),
                stall.step() == NodeFailure.NO_STEP ? "" : ", at step " + stall.step(),
                Seconds.text(stall.limitNs())));
  }
}

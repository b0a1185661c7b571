package dev.reprise.app.session;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.check.Check;
import dev.reprise.engine.check.CheckOptions;
import dev.reprise.engine.check.cached.CachedComparison;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.tolerance.ToleranceFile;
import dev.reprise.engine.compare.tolerance.Tolerances;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.engine.report.FileIdentity;
import dev.reprise.engine.report.saved.Agreement;
import dev.reprise.engine.report.saved.FileSearch;
import dev.reprise.engine.report.saved.SavedReport;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.RecordingException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds and opens the runs behind one report, in a job. It runs no code. */
final class RunFinder {
  private final SavedReport report;
  private final RecordingStore store;
  private final @Nullable Workspace workspace;
  private final RunControl control;
  private final List<String> remarks = new ArrayList<>();

  RunFinder(
      SavedReport report, RecordingStore store, @Nullable Workspace workspace, RunControl control) {
    this.report = report;
    this.store = store;
    this.workspace = workspace;
    this.control = control;
  }

  /**
   * @param given what the user pointed at, in order: either run, or a folder that holds them
   */
  LocatedRuns find(Path reportFile, List<Path> given) {
    List<Path> folders = new ArrayList<>();
    folders.add(reportFile.toAbsolutePath().resolveSibling(""));
    folders.add(Path.of("").toAbsolutePath());
    if (workspace != null) {
      folders.add(workspace.root());
    }
    FileIdentity baselineFile = report.file(Side.BASELINE);
    if (baselineFile == null) {
      return withoutHash(given);
    }
    FileSearch baselines = new FileSearch(baselineFile, control);
    Optional<Path> baseline = baselines.in(given, folders);
    FileIdentity candidateFile = report.file(Side.CANDIDATE);
    FileSearch candidates = candidateFile == null ? null : new FileSearch(candidateFile, control);
    Optional<Path> candidate =
        candidates == null ? Optional.empty() : candidates.in(given, folders);
    if (baseline.isEmpty()) {
      remarks.add(baselines.whyNotFound());
    } else if (candidate.isEmpty() && candidates != null) {
      remarks.add(candidates.whyNotFound());
    }
    if (!given.isEmpty()
        && (baseline.isEmpty() || candidate.isEmpty())
        && Stream.concat(baseline.stream(), candidate.stream())
            .noneMatch(found -> found.startsWith(FileSearch.recordingAt(given.getLast())))) {
      remarks.addFirst(given.getLast() + " is not what the report was made from, and is not used.");
    }
    IndexedRecording opened = baseline.map(this::open).orElse(null);
    return opened == null || candidate.isEmpty()
        ? new LocatedRuns(opened, null, null, remarks)
        : compare(opened, candidate.get(), null);
  }

  /**
   * Never throws for a pair that cannot be judged: the report is still shown.
   *
   * @param toleranceFile null for the rules that the report carries
   */
  LocatedRuns compare(IndexedRecording baseline, Path candidate, @Nullable Path toleranceFile) {
    Path recording = baseline.recording().path();
    try {
      DiffRequest pair =
          report.isDiff() ? Agreement.diffRequest(report, recording, candidate) : null;
      CachedComparison comparison = measure(baseline.recording(), candidate, pair);
      Tolerances tolerances =
          (toleranceFile == null
                  ? ToleranceFile.parse(
                      report.toleranceText(), "the report", comparison.topicTypes())
                  : ToleranceFile.read(toleranceFile, comparison.topicTypes()))
              .requireValid();
      Optional<String> objection =
          Agreement.objectionTo(comparison.judge(tolerances, control), report);
      if (objection.isEmpty()) {
        return new LocatedRuns(
            baseline,
            new MeasuredRun(
                comparison, store.openReplay(baseline.recording(), candidate, workspace, control)),
            pair,
            remarks);
      }
      remarks.add(
          candidate
              + " is not used: judged again here, "
              + objection.get()
              + ", unlike the report.");
    } catch (RuntimeException failure) {
      notUsed(candidate, failure);
    }
    return new LocatedRuns(baseline, null, null, remarks);
  }

  private CachedComparison measure(Recording baseline, Path candidate, @Nullable DiffRequest pair) {
    CheckOptions options = CheckOptions.of(workspace == null ? null : workspace.root(), null);
    return pair == null
        ? Check.compareStored(baseline, candidate, report.isBounded(), options, control)
        : Check.of(pair, options).compare(candidate, control, _ -> {});
  }

  /** With no hash to go by, only the user can say which recording it is. */
  private LocatedRuns withoutHash(List<Path> given) {
    if (given.isEmpty()) {
      return new LocatedRuns(
          null,
          null,
          null,
          report.namesAFailure()
              ? List.of("The report has no hash to find its recording by.")
              : List.of());
    }
    Path path = given.getLast();
    IndexedRecording opened = open(path);
    Optional<String> objection = Optional.empty();
    try {
      objection = opened == null ? objection : Agreement.objectionTo(opened, report);
    } catch (RecordingException damage) {
      objection = Optional.of(String.valueOf(damage.getMessage()));
    }
    if (objection.isPresent()) {
      store.release(opened, _ -> {});
      return new LocatedRuns(
          null, null, null, List.of(path + " is not used: " + objection.get() + "."));
    }
    if (opened != null) {
      remarks.add("The report has no hash, so nothing proves that this is its recording.");
    }
    return new LocatedRuns(opened, null, null, remarks);
  }

  private @Nullable IndexedRecording open(Path path) {
    try {
      return report.isDiff()
          ? store.openForDiff(path, workspace, control)
          : store.open(path, workspace, control);
    } catch (RuntimeException failure) {
      notUsed(path, failure);
      return null;
    }
  }

  private void notUsed(Path path, RuntimeException failure) {
    if (!(failure instanceof CancellationException)) {
      remarks.add(path + " is not used: " + RepriseException.from(failure).getMessage() + ".");
    }
  }
}

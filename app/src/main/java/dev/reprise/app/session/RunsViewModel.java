package dev.reprise.app.session;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.check.Check;
import dev.reprise.engine.check.CheckOptions;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.views.log.LogViewModel;
import dev.reprise.views.model.Candidate;
import dev.reprise.views.model.Inspection;
import java.nio.file.Path;
import java.util.Optional;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import org.jspecify.annotations.Nullable;

/** Which runs and which workspace are open, and the {@link Check} that they make. */
public final class RunsViewModel {
  private final Inspection inspection;
  private final VerdictViewModel verdicts;
  private final LogViewModel log;
  private final RecordingStore store;
  private final ReadOnlyObjectWrapper<@Nullable Workspace> workspace =
      new ReadOnlyObjectWrapper<>();
  private final ReadOnlyObjectWrapper<@Nullable DiffRequest> diff = new ReadOnlyObjectWrapper<>();
  private final ReadOnlyBooleanWrapper comparing = new ReadOnlyBooleanWrapper();

  RunsViewModel(
      Inspection inspection, VerdictViewModel verdicts, LogViewModel log, RecordingStore store) {
    this.inspection = inspection;
    this.verdicts = verdicts;
    this.log = log;
    this.store = store;
  }

  public Optional<Path> baselinePath() {
    return Optional.ofNullable(inspection.baseline()).map(baseline -> baseline.recording().path());
  }

  public ReadOnlyObjectProperty<@Nullable Workspace> workspaceProperty() {
    return workspace.getReadOnlyProperty();
  }

  /** Set while the baseline is compared with a second recording, in place of a replay. */
  public ReadOnlyObjectProperty<@Nullable DiffRequest> diffProperty() {
    return diff.getReadOnlyProperty();
  }

  /** True from the first run of the open recording on, whatever came of it. */
  public ReadOnlyBooleanProperty comparingProperty() {
    return comparing.getReadOnlyProperty();
  }

  void startComparing() {
    comparing.set(true);
  }

  Inspection inspection() {
    return inspection;
  }

  @Nullable Workspace workspace() {
    return workspace.get();
  }

  @Nullable DiffRequest diff() {
    return diff.get();
  }

  void setWorkspace(@Nullable Workspace chosen) {
    workspace.set(chosen);
  }

  void setDiff(@Nullable DiffRequest request) {
    diff.set(request);
  }

  CheckOptions options(@Nullable Path toleranceFile) {
    Workspace chosen = workspace();
    return CheckOptions.of(chosen == null ? null : chosen.root(), toleranceFile);
  }

  /** The open baseline against the second recording, or else against today's code. */
  Check check(CheckOptions options) {
    DiffRequest request = diff();
    return request == null ? replay(options) : Check.of(request, options);
  }

  /** The open baseline against today's code. */
  Check replay(CheckOptions options) {
    return Check.of(requireNonNull(inspection.baseline()).recording(), options);
  }

  void closeCandidate() {
    Candidate candidate = inspection.candidate();
    verdicts.clear();
    log.clear();
    release(candidate == null ? null : candidate.run());
  }

  void closeBoth() {
    diff.set(null);
    closeCandidate();
    IndexedRecording baseline = inspection.baseline();
    inspection.showBaseline(null);
    comparing.set(false);
    release(baseline);
  }

  /** For a recording that is not on screen. */
  void release(@Nullable IndexedRecording recording) {
    store.release(recording, failure -> log.append(RepriseException.from(failure).getMessage()));
  }
}

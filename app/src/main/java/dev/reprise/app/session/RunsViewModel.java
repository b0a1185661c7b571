package dev.reprise.app.session;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.check.Check;
import dev.reprise.engine.check.CheckOptions;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.engine.workspace.graph.ParamOverride;
import dev.reprise.views.log.LogViewModel;
import dev.reprise.views.model.Candidate;
import dev.reprise.views.model.Inspection;
import java.nio.file.Path;
import java.util.List;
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
  private final ReadOnlyObjectWrapper<List<ParamOverride>> overrides =
      new ReadOnlyObjectWrapper<>(List.of());
  private WindowRequest.Flags flags = WindowRequest.Flags.NONE;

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

  ReadOnlyObjectProperty<List<ParamOverride>> overridesProperty() {
    return overrides.getReadOnlyProperty();
  }

  void setOverrides(List<ParamOverride> given) {
    overrides.set(given);
  }

  /** They last as long as the window, except for the parameters, which belong to one recording. */
  void setFlags(WindowRequest.Flags given) {
    flags = given;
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
    return flags
        .optionsIn(chosen == null ? null : chosen.root())
        .withFiles(toleranceFile, null)
        .withParams(overrides.get());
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
    release(candidate == null ? null : candidate.run());
  }

  void closeBoth() {
    diff.set(null);
    overrides.set(List.of());
    log.clear();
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

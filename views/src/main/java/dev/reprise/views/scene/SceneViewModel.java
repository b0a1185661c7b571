package dev.reprise.views.scene;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.inspect.scene.FramesAt;
import dev.reprise.engine.inspect.scene.Layer;
import dev.reprise.engine.inspect.scene.RunGeometry;
import dev.reprise.engine.inspect.scene.SceneRun;
import dev.reprise.engine.inspect.scene.Track;
import dev.reprise.engine.inspect.scene.TrackComparison;
import dev.reprise.engine.inspect.trajectory.LocalMetres;
import dev.reprise.engine.inspect.trajectory.TimedPose;
import dev.reprise.engine.inspect.trajectory.TrajectoryError;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.views.model.Candidate;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.Requests;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableLongValue;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** Keeps the scene up with the runs, the playhead and the user's choices, while it is shown. */
public final class SceneViewModel {
  private final Inspection inspection;
  private final ObservableLongValue playheadNs;
  private final Executor background;
  private final Executor ui;
  private final Requests wholeRuns;
  private final BooleanProperty shown = new SimpleBooleanProperty();
  private final BooleanProperty showsDistances = new SimpleBooleanProperty();
  private final ReadOnlyObjectWrapper<SceneState> state =
      new ReadOnlyObjectWrapper<>(SceneState.EMPTY);
  private final ReadOnlyStringWrapper remark = new ReadOnlyStringWrapper("");
  private final Map<String, Boolean> switched = new HashMap<>();
  private final CameraModel camera = new CameraModel(state);
  private SceneLoader loader = new SceneLoader();
  private LocalMetres metres = new LocalMetres();
  private @Nullable RunGeometry baselineGeometry;

  /** Empty until both runs have been read. */
  private List<SceneRun> runs = List.of();

  private @Nullable String fixedFrame;
  private TrackComparison.@Nullable Choice choice;
  private @Nullable Runnable waiting;
  private boolean readingRuns;
  private boolean loading;
  private boolean stale;

  /**
   * @param background one thread, which may be kept busy with a whole recording
   */
  public SceneViewModel(
      Inspection inspection, ObservableLongValue playheadNs, Executor background, Executor ui) {
    this.inspection = inspection;
    this.playheadNs = playheadNs;
    this.background = background;
    this.ui = ui;
    wholeRuns = new Requests(background, ui);
    inspection.baselineProperty().subscribe(this::forgetBaseline);
    inspection.candidateProperty().subscribe(this::forgetRuns);
    for (ObservableValue<?> source :
        List.of(
            shown,
            showsDistances,
            playheadNs,
            inspection.lanesProperty(),
            inspection.selection().eventProperty())) {
      source.addListener((_, _, _) -> refresh());
    }
  }

  /** Nothing is read while this is false. */
  public BooleanProperty shownProperty() {
    return shown;
  }

  public BooleanProperty showsDistancesProperty() {
    return showsDistances;
  }

  public CameraModel camera() {
    return camera;
  }

  /** Whether the selection has a place in space, or was made from something that has. */
  public boolean drawsSelection() {
    IndexedRecording baseline = inspection.baseline();
    EventRef event = inspection.selection().event();
    if (baseline == null || event == null) {
      return false;
    }
    Function<String, Optional<Layer>> layers = topic -> Layer.of(baseline, topic);
    return layers.apply(event.lane().name()).isPresent()
        || !ChosenFrames.of(inspection, layers).isEmpty();
  }

  public void goToWorst() {
    onceRead(() -> goToPair(TrajectoryError::worst));
  }

  public void goToParting() {
    onceRead(() -> goToPair(TrajectoryError::parting));
  }

  Inspection inspection() {
    return inspection;
  }

  ReadOnlyObjectProperty<SceneState> stateProperty() {
    return state.getReadOnlyProperty();
  }

  SceneState state() {
    return state.get();
  }

  /** Why there is nothing to see; or empty. */
  ReadOnlyStringProperty remarkProperty() {
    return remark.getReadOnlyProperty();
  }

  boolean isLayerShown(String name) {
    return switched.getOrDefault(name, true);
  }

  void showLayer(String name, boolean wanted) {
    switched.put(name, wanted);
    refresh();
  }

  void fixTo(String frame) {
    fixedFrame = frame;
    refresh();
  }

  void compare(TrackComparison.Choice chosen) {
    choice = chosen;
    switched.remove(chosen.first().name());
    switched.remove(chosen.second().name());
    refresh();
  }

  /** Selects the frame that the pose came in, which moves the playhead. */
  void goTo(Track track, TimedPose pose) {
    Side side = track.key().side();
    inspection
        .topic(track.topic())
        .map(
            lane ->
                EventRef.at(
                    lane,
                    side,
                    pose.frameIndex() >= 0
                        ? pose.frameIndex()
                        : lane.events(side).nearest(pose.logTimeNs())))
        .ifPresent(inspection.selection()::select);
  }

  void goToPair(ToIntFunction<TrajectoryError> which) {
    TrackComparison comparison = state().comparison();
    TrajectoryError error = state().error();
    int index = error == null ? -1 : which.applyAsInt(error);
    if (comparison != null && error != null && index >= 0 && index < error.pairs().size()) {
      goTo(comparison.first(), error.pairs().get(index).first());
    }
  }

  /** A command may be what first shows the scene. */
  private void onceRead(Runnable action) {
    if (runs.isEmpty() || !state().world().runs().equals(runs)) {
      waiting = action;
    } else {
      action.run();
    }
  }

  private void forgetBaseline() {
    waiting = null;
    baselineGeometry = null;
    metres = new LocalMetres();
    fixedFrame = null;
    choice = null;
    switched.clear();
    state.set(SceneState.EMPTY);
    camera.reset();
    forgetRuns();
  }

  /** The lanes change next, and that refreshes. */
  private void forgetRuns() {
    var _ = wholeRuns.next();
    runs = List.of();
    readingRuns = false;
    loader = new SceneLoader();
    if (choice != null
        && (choice.first().side() == Side.CANDIDATE || choice.second().side() == Side.CANDIDATE)
        && inspection.candidate() == null) {
      choice = null;
    }
  }

  private void refresh() {
    IndexedRecording baseline = inspection.baseline();
    if (baseline == null) {
      remark.set("Open a recording.");
    } else if (shown.get() && runs.isEmpty()) {
      readRuns(baseline);
    } else if (shown.get() && loading) {
      stale = true;
    } else if (shown.get()) {
      load();
    }
  }

  private void readRuns(IndexedRecording baseline) {
    if (readingRuns) {
      return;
    }
    readingRuns = true;
    remark.set("Reading poses and transforms…");
    Candidate candidate = inspection.candidate();
    RunGeometry known = baselineGeometry;
    LocalMetres origin = metres;
    Requests.Request request = wholeRuns.next();
    request.run(
        () -> {
          SceneRun first =
              new SceneRun(
                  Side.BASELINE,
                  known != null ? known : RunGeometry.read(baseline, origin, request::isWanted),
                  0,
                  Map.of());
          return candidate == null
              ? List.of(first)
              : List.of(
                  first,
                  new SceneRun(
                      Side.CANDIDATE,
                      RunGeometry.read(candidate.run(), origin, request::isWanted),
                      candidate.toBaselineClockNs(),
                      candidate.baselineTopics()));
        },
        read -> {
          runs = read;
          baselineGeometry = read.getFirst().geometry();
          refresh();
        },
        remark::set);
  }

  /** One at a time, and each is shown, so that playback draws as often as the reading allows. */
  private void load() {
    SceneLoader.Request request = request();
    SceneLoader current = loader;
    loading = true;
    stale = false;
    background.execute(
        () -> {
          Runnable outcome;
          try {
            SceneState loaded = current.load(request);
            outcome = () -> show(loaded);
          } catch (RuntimeException | OutOfMemoryError failure) {
            outcome = () -> remark.set(RepriseException.from(failure).getMessage());
          }
          Runnable update = outcome;
          ui.execute(
              () -> {
                loading = false;
                if (current.equals(loader)) {
                  update.run();
                }
                if (stale) {
                  refresh();
                }
              });
        });
  }

  private void show(SceneState loaded) {
    remark.set(
        loaded.world().layers().isEmpty()
            ? "This recording has no poses, transforms, scans, clouds, grids or markers."
            : "");
    state.set(loaded);
    Runnable action = waiting;
    waiting = null;
    if (action != null) {
      action.run();
    }
  }

  private SceneLoader.Request request() {
    EventRef event = inspection.selection().event();
    Map<String, Layer> layers = SceneRun.layersOf(runs);
    ChosenFrames chosen =
        ChosenFrames.of(inspection, topic -> Optional.ofNullable(layers.get(topic)));
    Map<Side, FramesAt> frames = new EnumMap<>(Side.class);
    runs.forEach(
        run ->
            frames.put(
                run.side(),
                FramesAt.of(run, playheadNs.get(), chosen.of(run.side()), this::isLayerShown)));
    return new SceneLoader.Request(
        runs,
        fixedFrame,
        choice,
        inspection.lanes(),
        event == null ? "" : event.lane().name(),
        Map.copyOf(switched),
        playheadNs.get(),
        frames,
        chosen.areInputs(),
        showsDistances.get());
  }
}

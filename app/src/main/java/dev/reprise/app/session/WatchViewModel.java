package dev.reprise.app.session;

import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.engine.workspace.Workspace;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** Runs again whenever a source is saved. It turns off when anything else is opened. */
public final class WatchViewModel {
  private final RunsViewModel runs;
  private final Consumer<Boolean> run;
  private final Executor ui;
  private final BooleanProperty watching = new SimpleBooleanProperty();
  private final ObservableValue<Boolean> unavailable;
  private @Nullable SourceWatcher watcher;

  /**
   * @param run is told whether to select the first divergence, or to keep the zoom and selection
   */
  WatchViewModel(RunsViewModel runs, Consumer<Boolean> run, Executor ui) {
    this.runs = runs;
    this.run = run;
    this.ui = ui;
    ReadOnlyObjectProperty<@Nullable IndexedRecording> baseline =
        runs.inspection().baselineProperty();
    unavailable =
        runs.workspaceProperty().isNull().or(runs.diffProperty().isNotNull()).or(baseline.isNull());
    for (ObservableValue<?> opened :
        List.of(runs.workspaceProperty(), runs.diffProperty(), baseline)) {
      opened.addListener((_, _, _) -> watching.set(false));
    }
    watching.addListener((_, _, _) -> restart());
  }

  public BooleanProperty watchingProperty() {
    return watching;
  }

  public ObservableValue<Boolean> unavailableProperty() {
    return unavailable;
  }

  private void restart() {
    if (watcher != null) {
      watcher.close();
    }
    Workspace workspace = runs.workspace();
    watcher =
        watching.get() && workspace != null
            ? new SourceWatcher(
                workspace,
                () -> ui.execute(() -> runIfWatching(runs.inspection().verdict() == null)),
                () -> ui.execute(() -> runIfWatching(false)))
            : null;
  }

  private void runIfWatching(boolean selectDivergence) {
    if (watching.get()) {
      run.accept(selectDivergence);
    }
  }
}

package dev.reprise.app.window;

import static java.util.Objects.requireNonNull;

import atlantafx.base.controls.ToggleSwitch;
import atlantafx.base.theme.Styles;
import dev.reprise.app.session.WindowViewModel;
import dev.reprise.engine.base.text.Printable;
import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.report.saved.ReportFile;
import java.nio.file.Path;
import java.util.Objects;
import javafx.beans.binding.Bindings;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;

/** The menus, what is open, the workspace, and Run or Cancel with progress. */
final class ActionBar extends HBox {
  private final WindowViewModel model;

  ActionBar(WindowViewModel model, Commands commands, Menus menus) {
    this.model = model;
    Button open = new Button("Open…");
    open.setMinWidth(USE_PREF_SIZE);
    open.setOnAction(_ -> commands.openFile());
    Label name = new Label();
    name.getStyleClass().add("recording-name");
    name.textProperty()
        .bind(
            Bindings.createStringBinding(
                () -> title(model),
                model.inspection().baselineProperty(),
                model.againstProperty(),
                model.reports().fileProperty()));
    Region gap = new Region();
    setHgrow(gap, Priority.ALWAYS);
    getStyleClass().add("actions");
    getChildren()
        .addAll(
            menus,
            open,
            name,
            gap,
            progress(),
            watchSwitch(),
            workspaceButton(commands),
            runButton());
  }

  /** The open report's or recording's name, or both recordings'; empty when there is none. */
  static String title(WindowViewModel model) {
    ReportFile report = model.reports().fileProperty().get();
    if (report != null) {
      return nameOf(report.path());
    }
    DiffRequest second = model.againstProperty().get();
    return model
        .recording()
        .map(
            path -> nameOf(path) + (second == null ? "" : " against " + nameOf(second.candidate())))
        .orElse("");
  }

  static String nameOf(Path path) {
    return Printable.line(Objects.toString(path.getFileName(), path.toString()));
  }

  private ProgressBar progress() {
    ProgressBar progress = new ProgressBar();
    progress.setPrefWidth(140);
    progress.setAccessibleText("Progress");
    progress.visibleProperty().bind(model.busyProperty());
    // An indeterminate bar animates even while it is hidden.
    progress
        .progressProperty()
        .bind(
            Bindings.when(progress.visibleProperty()).then(model.progressProperty()).otherwise(0));
    return progress;
  }

  private ToggleSwitch watchSwitch() {
    ToggleSwitch watch = new ToggleSwitch("Watch");
    watch.setId("watch");
    watch.setMinWidth(USE_PREF_SIZE);
    watch.setAccessibleText("Run again whenever a source is saved");
    watch.setTooltip(new Tooltip(watch.getAccessibleText()));
    watch.selectedProperty().bindBidirectional(model.watchingProperty());
    watch
        .disableProperty()
        .bind(
            model
                .workspaceProperty()
                .isNull()
                .or(model.againstProperty().isNotNull())
                .or(model.inspection().baselineProperty().isNull()));
    return watch;
  }

  private Button workspaceButton(Commands commands) {
    Button workspace = new Button();
    workspace.setId("workspace");
    workspace.setMnemonicParsing(false);
    workspace
        .textProperty()
        .bind(
            model
                .workspaceProperty()
                .map(chosen -> "Workspace: " + nameOf(requireNonNull(chosen).root()))
                .orElse("Choose workspace…"));
    workspace.setTooltip(new Tooltip());
    workspace
        .getTooltip()
        .textProperty()
        .bind(
            model
                .workspaceProperty()
                .map(chosen -> requireNonNull(chosen).root().toString())
                .orElse("The folder that has graphs/ and nodes/"));
    workspace.disableProperty().bind(model.busyProperty());
    workspace.setOnAction(_ -> commands.chooseWorkspace());
    return workspace;
  }

  private Button runButton() {
    Button run = new Button();
    run.setId("run");
    run.setMinWidth(84);
    run.setTooltip(new Tooltip("Ctrl+R runs, Esc cancels"));
    run.getStyleClass().add(Styles.ACCENT);
    run.textProperty().bind(model.busyProperty().map(busy -> busy ? "Cancel" : "Run"));
    run.disableProperty()
        .bind(
            Bindings.createBooleanBinding(
                () -> !model.busyProperty().getValue() && model.inspection().baseline() == null,
                model.busyProperty(),
                model.inspection().baselineProperty()));
    run.setOnAction(
        _ -> {
          if (model.busyProperty().getValue()) {
            model.cancel();
          } else {
            model.run();
          }
        });
    return run;
  }
}

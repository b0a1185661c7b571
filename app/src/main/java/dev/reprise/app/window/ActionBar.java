package dev.reprise.app.window;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.Styles;
import dev.reprise.engine.text.Printable;
import java.io.File;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Consumer;
import javafx.beans.binding.Bindings;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;

/** Open, workspace, and Run or Cancel with progress. */
final class ActionBar extends HBox {
  private final WindowViewModel model;

  ActionBar(WindowViewModel model) {
    this.model = model;
    MenuButton open =
        new MenuButton(
            "Open…",
            null,
            item("MCAP file…", "Shortcut+O", this::chooseFile),
            item("rosbag2 folder…", "Shortcut+Alt+O", this::chooseBagFolder));
    Label name = new Label();
    name.getStyleClass().add("recording-name");
    name.textProperty()
        .bind(
            model
                .inspection()
                .baselineProperty()
                .map(baseline -> nameOf(requireNonNull(baseline).recording().path())));
    Region gap = new Region();
    setHgrow(gap, Priority.ALWAYS);
    ProgressBar progress = new ProgressBar();
    progress.setPrefWidth(160);
    progress.setAccessibleText("Progress");
    progress.visibleProperty().bind(model.busyProperty());
    // An indeterminate bar animates even while it is hidden.
    progress
        .progressProperty()
        .bind(
            Bindings.when(progress.visibleProperty()).then(model.progressProperty()).otherwise(0));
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
    workspace.setOnAction(_ -> chooseFolder("Choose a workspace", model::chooseWorkspace));
    getStyleClass().add("actions");
    getChildren().addAll(open, name, gap, progress, workspace, runButton());
  }

  void chooseFile() {
    FileChooser chooser = new FileChooser();
    chooser.setTitle("Open a recording");
    File file = chooser.showOpenDialog(getScene().getWindow());
    if (file != null) {
      model.open(file.toPath());
    }
  }

  void chooseBagFolder() {
    chooseFolder("Open a rosbag2 folder", model::open);
  }

  static String nameOf(Path path) {
    return Printable.line(Objects.toString(path.getFileName(), path.toString()));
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

  private void chooseFolder(String title, Consumer<Path> use) {
    DirectoryChooser chooser = new DirectoryChooser();
    chooser.setTitle(title);
    File folder = chooser.showDialog(getScene().getWindow());
    if (folder != null) {
      use.accept(folder.toPath());
    }
  }

  private static MenuItem item(String text, String keys, Runnable action) {
    MenuItem item = new MenuItem(text);
    item.setAccelerator(KeyCombination.keyCombination(keys));
    item.setOnAction(_ -> action.run());
    return item;
  }
}

package dev.reprise.editor.view;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.Styles;
import dev.reprise.editor.model.FieldRef;
import dev.reprise.editor.model.ToleranceViewModel;
import dev.reprise.views.theme.Controls;
import java.io.File;
import java.nio.file.Path;
import java.util.function.ObjLongConsumer;
import javafx.beans.binding.Bindings;
import javafx.geometry.Orientation;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.stage.FileChooser;

/** The field tree, the forms, and the YAML: stacked when narrow, side by side when wide. */
public final class ToleranceEditor extends BorderPane {
  private static final double WIDE_PIXELS = 680;

  private final ToleranceViewModel model;
  private ObjLongConsumer<FieldRef> onShowFrame = (_, _) -> {};

  public ToleranceEditor(ToleranceViewModel model) {
    this.model = model;
    getStyleClass().add("tolerance-editor");
    getStylesheets()
        .add(requireNonNull(ToleranceEditor.class.getResource("editor.css")).toExternalForm());
    FieldTable fields = new FieldTable(model, this::showFrame);
    FormTabs forms = new FormTabs(model, this::showFrame);
    VBox.setVgrow(fields, Priority.ALWAYS);
    VBox.setVgrow(forms, Priority.ALWAYS);
    SplitPane parts = new SplitPane(new VBox(fields, forms), new YamlPane(model));
    parts
        .orientationProperty()
        .bind(
            widthProperty()
                .map(
                    width ->
                        width.doubleValue() < WIDE_PIXELS
                            ? Orientation.VERTICAL
                            : Orientation.HORIZONTAL));
    parts
        .orientationProperty()
        .subscribe(way -> parts.setDividerPositions(way == Orientation.VERTICAL ? 0.72 : 0.5));
    parts.setMinSize(0, 0);
    Label purpose = Controls.label("How far each field may differ and still pass", "purpose");
    purpose.setWrapText(true);
    purpose.setMinHeight(USE_PREF_SIZE);
    setTop(new VBox(purpose, toolbar(), new PromptBar(model)));
    setCenter(parts);
    setBottom(new SummaryPane(model));
    setMinSize(0, 0);
    setPrefSize(330, 640);
    addEventFilter(KeyEvent.KEY_PRESSED, this::handleShortcut);
  }

  /** The action is given a field, and the index of the baseline frame where it is worst. */
  public void setOnShowFrame(ObjLongConsumer<FieldRef> action) {
    onShowFrame = action;
  }

  private void showFrame(FieldRef field, long baselineIndex) {
    onShowFrame.accept(field, baselineIndex);
  }

  /** Asks for a name if there is no file yet. */
  public void save() {
    save(() -> {});
  }

  private void save(Runnable then) {
    Path file = model.fileProperty().get();
    if (file == null) {
      saveAs(then);
    } else {
      model.saveTo(file, then);
    }
  }

  public void saveAs() {
    saveAs(() -> {});
  }

  private void saveAs(Runnable then) {
    File chosen =
        chooser("Save tolerances")
            .showSaveDialog(getScene() == null ? null : getScene().getWindow());
    if (chosen != null) {
      model.saveTo(chosen.toPath(), then);
    }
  }

  public void chooseAndOpen() {
    whenSettled(
        () -> {
          File chosen =
              chooser("Open tolerances")
                  .showOpenDialog(getScene() == null ? null : getScene().getWindow());
          if (chosen != null) {
            model.open(chosen.toPath());
          }
        });
  }

  /**
   * Proceeds at once if nothing is unsaved. Otherwise it asks in a bar, so the editor must be
   * showing.
   */
  public void whenSettled(Runnable proceed) {
    model.whenSettled(this::save, proceed);
  }

  private FileChooser chooser(String title) {
    FileChooser chooser = new FileChooser();
    chooser.setTitle(title);
    chooser
        .getExtensionFilters()
        .addAll(
            new FileChooser.ExtensionFilter("YAML", "*.yaml", "*.yml"),
            new FileChooser.ExtensionFilter("All files", "*"));
    Path file = model.fileProperty().get();
    chooser.setInitialFileName(
        file == null ? "tolerance.yaml" : String.valueOf(file.getFileName()));
    File folder = file == null ? null : file.toAbsolutePath().toFile().getParentFile();
    if (folder != null && folder.isDirectory()) {
      chooser.setInitialDirectory(folder);
    }
    return chooser;
  }

  private HBox toolbar() {
    Label name = new Label();
    name.setId("tolerance-file");
    name.setMaxWidth(Double.MAX_VALUE);
    name.textProperty()
        .bind(
            Bindings.createStringBinding(
                () -> {
                  Path file = model.fileProperty().get();
                  return (model.dirtyProperty().get() ? "• " : "")
                      + (file == null ? "No file yet" : file.getFileName());
                },
                model.fileProperty(),
                model.dirtyProperty()));
    HBox.setHgrow(name, Priority.ALWAYS);
    Button undo = button("↶", "Undo", model::undo);
    Button redo = button("↷", "Redo", model::redo);
    undo.disableProperty().bind(model.canUndo().map(can -> !can));
    redo.disableProperty().bind(model.canRedo().map(can -> !can));
    Button save = button("Save", "Save the tolerance file", this::save);
    save.setId("tolerance-save");
    model
        .dirtyProperty()
        .subscribe(
            dirty -> {
              save.getStyleClass().remove(Styles.ACCENT);
              if (dirty) {
                save.getStyleClass().add(Styles.ACCENT);
              }
            });
    HBox bar =
        new HBox(
            name, undo, redo, button("Open…", "Open a tolerance file", this::chooseAndOpen), save);
    bar.getStyleClass().add("editor-bar");
    return bar;
  }

  private static Button button(String text, String description, Runnable action) {
    Button button = new Button(text);
    button.setAccessibleText(description);
    button.setTooltip(new Tooltip(description));
    button.setMinWidth(USE_PREF_SIZE);
    button.setOnAction(_ -> action.run());
    return button;
  }

  /** A filter, so that the text controls' own histories never come into play. */
  private void handleShortcut(KeyEvent key) {
    if (!key.isShortcutDown() || key.isAltDown()) {
      return;
    }
    Runnable action =
        switch (key.getCode()) {
          case Z -> key.isShiftDown() ? model::redo : model::undo;
          case Y -> model::redo;
          case S -> key.isShiftDown() ? this::saveAs : this::save;
          default -> null;
        };
    if (action != null) {
      key.consume();
      action.run();
    }
  }
}

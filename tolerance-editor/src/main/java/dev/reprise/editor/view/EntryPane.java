package dev.reprise.editor.view;

import atlantafx.base.theme.Styles;
import dev.reprise.editor.model.Analysis;
import dev.reprise.editor.model.EntriesViewModel;
import dev.reprise.editor.model.Entry;
import dev.reprise.editor.model.EntryKind;
import dev.reprise.editor.model.ToleranceViewModel;
import dev.reprise.engine.report.RequirementReport;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.css.PseudoClass;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A list of the file's entries of some kinds, which gives way to a form while one is edited. */
final class EntryPane extends VBox {
  private final EntriesViewModel model;
  private final ListView<Entry> list = new ListView<>();
  private final HBox actions = new HBox(6);
  private final Label complaint = new Label();

  /**
   * @param id starts the id of each control
   * @param purpose shown while there is no entry
   */
  EntryPane(ToleranceViewModel editor, String id, List<EntryKind> kinds, String purpose) {
    model = editor.entries();
    setId(id);
    // As high as the rule form with its plot, so that the tabs stay where they are.
    setPrefHeight(172);
    getStyleClass().addAll("rule-pane", "entry-pane");
    complaint.getStyleClass().add("complaint");
    complaint.setWrapText(true);
    complaint.setMinHeight(USE_PREF_SIZE);
    complaint.managedProperty().bind(complaint.textProperty().isNotEmpty());
    Label placeholder = new Label(purpose);
    placeholder.setWrapText(true);
    placeholder.getStyleClass().add(Styles.TEXT_MUTED);
    list.setId(id + "-list");
    list.setAccessibleText(purpose);
    list.setPlaceholder(placeholder);
    list.setMinHeight(50);
    list.setPrefHeight(50);
    list.setCellFactory(_ -> new Row(editor));
    list.setOnMouseClicked(
        mouse -> {
          if (mouse.getClickCount() == 2) {
            withSelected(entry -> showForm(entry, entry));
          }
        });
    setVgrow(list, Priority.ALWAYS);

    MenuButton add = new MenuButton("Add");
    add.setId(id + "-add");
    for (EntryKind kind : kinds) {
      MenuItem item = new MenuItem(kind.title());
      item.setOnAction(_ -> showForm(null, model.start(kind)));
      add.getItems().add(item);
    }
    Button edit = button("Edit", () -> withSelected(entry -> showForm(entry, entry)));
    Button remove =
        button("Remove", () -> withSelected(entry -> complaint.setText(model.remove(entry))));
    edit.disableProperty().bind(list.getSelectionModel().selectedItemProperty().isNull());
    remove.disableProperty().bind(edit.disableProperty());
    actions.getChildren().addAll(add, edit, remove);

    model
        .entries()
        .subscribe(
            all -> {
              List<Entry> shown =
                  all.stream().filter(entry -> kinds.contains(entry.kind())).toList();
              if (!shown.equals(list.getItems())) {
                list.getItems().setAll(shown);
                complaint.setText("");
              }
            });

    editor.analysisProperty().subscribe(_ -> list.refresh());
    showList();
  }

  private void showList() {
    complaint.setText("");
    getChildren().setAll(list, complaint, actions);
  }

  private void showForm(@Nullable Entry old, Entry shown) {
    EntryKind kind = shown.kind();
    Map<String, TextField> inputs = new LinkedHashMap<>();
    Runnable apply =
        () -> {
          Map<String, String> values = new HashMap<>();
          inputs.forEach((input, field) -> values.put(input, field.getText()));
          complaint.setText(model.apply(old, new Entry(kind, values)));
          if (complaint.getText().isEmpty()) {
            showList();
            list.requestFocus();
          }
        };
    GridPane grid = new GridPane(6, 3);
    for (String input : kind.inputs()) {
      TextField field = new TextField(shown.value(input));
      field.setId(getId() + "-" + input);
      field.setPromptText(kind.hint(input));
      field.setOnAction(_ -> apply.run());
      GridPane.setHgrow(field, Priority.ALWAYS);
      Label label = new Label(input);
      label.setLabelFor(field);
      label.setMinWidth(USE_PREF_SIZE);
      grid.addRow(inputs.size(), label, field);
      inputs.put(input, field);
    }
    Label title = new Label(kind.title());
    title.setMaxWidth(Double.MAX_VALUE);
    HBox.setHgrow(title, Priority.ALWAYS);
    HBox answers = new HBox(6, title, button("Apply", apply), button("Cancel", this::showList));
    answers.setAlignment(Pos.CENTER_LEFT);
    complaint.setText("");
    getChildren().setAll(answers, grid, complaint);
    inputs.values().stream()
        .filter(field -> field.getText().isEmpty())
        .findFirst()
        .ifPresent(TextField::requestFocus);
  }

  private void withSelected(Consumer<Entry> action) {
    Optional.ofNullable(list.getSelectionModel().getSelectedItem()).ifPresent(action);
  }

  private Button button(String text, Runnable action) {
    Button button = new Button(text);
    button.setId(getId() + "-" + text.toLowerCase(Locale.ROOT));
    button.setMinWidth(USE_PREF_SIZE);
    button.setOnAction(_ -> action.run());
    return button;
  }

  private static final class Row extends ListCell<Entry> {
    private final ToleranceViewModel editor;

    Row(ToleranceViewModel editor) {
      this.editor = editor;
      setWrapText(true);
      setPrefWidth(0);
    }

    @Override
    protected void updateItem(@Nullable Entry entry, boolean empty) {
      super.updateItem(entry, empty);
      Analysis analysis = editor.analysisProperty().get();
      Optional<RequirementReport> result =
          empty || entry == null || analysis == null ? Optional.empty() : analysis.result(entry);
      setText(empty || entry == null ? null : result.map(Row::mark).orElse("") + entry.describe());
      setTooltip(result.map(check -> new Tooltip(check.detail())).orElse(null));
      pseudoClassStateChanged(
          PseudoClass.getPseudoClass("failing"),
          result.filter(RequirementReport::broken).isPresent());
    }

    private static String mark(RequirementReport check) {
      if (check.broken()) {
        return "✕ ";
      }
      return check.held() ? "✓ " : "? ";
    }
  }
}

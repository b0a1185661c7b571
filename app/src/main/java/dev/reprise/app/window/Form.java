package dev.reprise.app.window;

import atlantafx.base.theme.Styles;
import dev.reprise.engine.base.text.Printable;
import dev.reprise.views.theme.Controls;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;

/** Rows of a name and a control, under headings. */
final class Form extends GridPane {
  Form() {
    super(8, 5);
    ColumnConstraints names = new ColumnConstraints();
    ColumnConstraints controls = new ColumnConstraints(90, 90, Double.MAX_VALUE);
    controls.setHgrow(Priority.ALWAYS);
    getColumnConstraints().addAll(names, controls);
  }

  /** Its text counts on Enter, and when it loses the focus. */
  static TextField field(String prompt, Consumer<String> commit) {
    TextField field = new TextField();
    field.setPromptText(prompt);
    field.setOnAction(_ -> commit.accept(field.getText()));
    field
        .focusedProperty()
        .addListener(
            (_, _, focused) -> {
              // Going to another program in mid-word must not start a run.
              if (!focused
                  && field.getScene() != null
                  && field.getScene().getWindow().isFocused()) {
                commit.accept(field.getText());
              }
            });
    return field;
  }

  static Label problem(ObservableValue<String> text) {
    Label problem = Controls.remark(text.map(Printable::line));
    problem.getStyleClass().setAll("label", "form-problem");
    problem.setMinHeight(USE_PREF_SIZE);
    return problem;
  }

  void heading(String text) {
    wide(Controls.label(text, "form-heading"));
  }

  /** For the box around the form: inside the grid it would widen the column of names. */
  static Label remark(String text) {
    Label remark = Controls.label(text, Styles.TEXT_MUTED);
    remark.setWrapText(true);
    remark.setMinHeight(USE_PREF_SIZE);
    return remark;
  }

  void row(String name, Node control) {
    Label label = new Label(name);
    label.setLabelFor(control);
    label.setTooltip(new Tooltip(name));
    control.setAccessibleText(name);
    addRow(getRowCount(), label, control);
  }

  void wide(Node node) {
    add(node, 0, getRowCount(), 2, 1);
  }
}

package dev.reprise.app.window;

import static java.util.Objects.requireNonNull;

import dev.reprise.app.session.WhatIfViewModel;
import dev.reprise.app.session.WhatIfViewModel.Parameter;
import dev.reprise.engine.base.text.Printable;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.theme.Controls;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** Each node's parameters, with a box for the value to try. */
final class WhatIfView extends ScrollPane {
  private final WhatIfViewModel model;
  private final StackPane place = new StackPane();
  private final Map<List<String>, TextField> fields = new LinkedHashMap<>();

  WhatIfView(
      WhatIfViewModel model,
      Inspection inspection,
      ObservableValue<Boolean> showing,
      ObservableValue<Boolean> canReplay) {
    this.model = model;
    TextField other = new TextField();
    other.setId("what-if-other");
    other.setPromptText("node.name=value");
    other.setOnAction(
        _ -> {
          model.add(other.getText());
          if (model.problemProperty().get().isEmpty()) {
            other.clear();
          }
        });
    Button clear = new Button("Use the workspace's values");
    clear.disableProperty().bind(model.overridesProperty().map(List::isEmpty));
    clear.setOnAction(_ -> model.clear());
    Label top =
        Form.remark(
            "Type a value and press Enter to replay with it. No file changes. An empty box uses the"
                + " workspace's value, and shows the recorded one in grey.");
    other.setAccessibleText("Another parameter, as node.name=value");
    VBox all =
        new VBox(
            6,
            top,
            Form.problem(model.problemProperty()),
            place,
            Controls.label("Another parameter", "form-heading"),
            other,
            clear);
    all.getStyleClass().add("form");
    Label idle =
        Controls.label("Parameters can be tried only where Run replays the recording.", "remark");
    idle.setWrapText(true);
    canReplay.subscribe(can -> setContent(can ? all : idle));
    setFitToWidth(true);
    for (ObservableValue<?> value :
        List.of(showing, inspection.baselineProperty(), model.overridesProperty())) {
      value.subscribe(
          () -> {
            if (showing.getValue()) {
              refresh();
            }
          });
    }
  }

  /** Keeps the boxes while the parameters are the same, so that the focus stays. */
  private void refresh() {
    List<Parameter> parameters = model.parameters();
    if (!parameters.stream().map(WhatIfView::key).toList().equals(List.copyOf(fields.keySet()))) {
      fields.clear();
      Form form = new Form();
      String node = "";
      for (Parameter parameter : parameters) {
        if (!parameter.node().equals(node)) {
          node = parameter.node();
          form.heading(Printable.line(node));
        }
        TextField field =
            Form.field("", typed -> model.set(parameter.node(), parameter.name(), typed));
        field.setId("what-if-" + parameter.name());
        form.row(Printable.line(parameter.name()), field);
        fields.put(key(parameter), field);
      }
      place.getChildren().setAll(form);
    }
    for (Parameter parameter : parameters) {
      TextField field = requireNonNull(fields.get(key(parameter)));
      field.setPromptText(Printable.line(parameter.recorded()));
      field.setText(parameter.whatIf());
    }
  }

  private static List<String> key(Parameter parameter) {
    return List.of(parameter.node(), parameter.name());
  }
}

package dev.reprise.editor.view;

import dev.reprise.editor.model.RuleViewModel;
import dev.reprise.engine.compare.metric.Setting;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javafx.geometry.Pos;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;

/** An input for each key of the selected rule's metric, other than its bound. */
final class SettingsPane extends FlowPane {
  private final RuleViewModel model;
  private final Consumer<String> complain;
  private final Map<String, Control> inputs = new LinkedHashMap<>();
  private boolean showing;
  private @Nullable Control typedIn;

  SettingsPane(RuleViewModel model, Consumer<String> complain) {
    super(8, 3);
    this.model = model;
    this.complain = complain;
    managedProperty().bind(visibleProperty());
    model
        .ruleProperty()
        .subscribe(rule -> show(rule == null ? List.of() : rule.metric().settings()));
  }

  private void show(List<Setting> settings) {
    showing = true;
    setVisible(!settings.isEmpty());
    if (!settings.stream().map(Setting::key).toList().equals(List.copyOf(inputs.keySet()))) {
      inputs.clear();
      getChildren().setAll(settings.stream().map(this::labelled).toList());
    }
    for (Setting setting : settings) {
      switch (inputs.get(setting.key())) {
        case TextField field when !field.equals(typedIn) -> field.setText(setting.text());
        case ComboBox<?> words ->
            words.getSelectionModel().select(words.getItems().indexOf(setting.text()));
        case null, default -> {}
      }
    }
    showing = false;
  }

  private HBox labelled(Setting setting) {
    Control input =
        switch (setting) {
          case Setting.Amount _ -> {
            TextField field = new TextField();
            field.setPrefColumnCount(4);
            field.textProperty().addListener((_, _, typed) -> set(setting.key(), field, typed));
            field.focusedProperty().addListener((_, _, _) -> model.endGesture());
            yield field;
          }
          case Setting.Choice choice -> {
            ComboBox<String> words = new ComboBox<>();
            words.getItems().setAll(choice.words());
            words.valueProperty().addListener((_, _, word) -> set(setting.key(), words, word));
            yield words;
          }
        };
    input.setId("tolerance-" + setting.key());
    inputs.put(setting.key(), input);
    Label label = new Label(setting.key());
    label.setLabelFor(input);
    HBox pair = new HBox(4, label, input);
    pair.setAlignment(Pos.CENTER_LEFT);
    return pair;
  }

  private void set(String key, Control input, @Nullable String text) {
    if (!showing && text != null) {
      typedIn = input;
      complain.accept(model.typeSetting(key, text));
      typedIn = null;
    }
  }
}

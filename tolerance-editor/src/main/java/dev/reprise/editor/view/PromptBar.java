package dev.reprise.editor.view;

import dev.reprise.editor.model.Prompt;
import dev.reprise.editor.model.ToleranceViewModel;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** Shows the model's prompt, and takes no room while there is none. */
final class PromptBar extends VBox {
  PromptBar(ToleranceViewModel model) {
    setId("tolerance-prompt");
    getStyleClass().add("prompt-bar");
    managedProperty().bind(visibleProperty());
    model
        .promptProperty()
        .subscribe(
            prompt -> {
              setVisible(prompt != null);
              getChildren().clear();
              if (prompt != null) {
                show(prompt, model);
              }
            });
  }

  private void show(Prompt prompt, ToleranceViewModel model) {
    Label message = new Label(prompt.message());
    message.setWrapText(true);
    message.setMaxHeight(120);
    HBox answers = new HBox(6);
    for (Prompt.Answer answer : prompt.answers()) {
      Button button = new Button(answer.label());
      button.setAccessibleHelp(prompt.message());
      button.setOnAction(_ -> model.answer(answer));
      answers.getChildren().add(button);
    }
    getChildren().addAll(message, answers);
    setOnKeyPressed(
        key -> {
          if (key.getCode() == KeyCode.ESCAPE) {
            model.answer(prompt.answers().getLast());
            key.consume();
          }
        });
    if (prompt.answers().size() > 1) {
      answers.getChildren().getLast().requestFocus();
    }
  }
}

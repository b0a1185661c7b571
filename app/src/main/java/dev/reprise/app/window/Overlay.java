package dev.reprise.app.window;

import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/** A card over the dimmed window. Esc or a click beside it closes it, and the focus goes back. */
final class Overlay extends StackPane {
  private @Nullable Node focusedBefore;

  Overlay() {
    getStyleClass().add("overlay");
    setVisible(false);
    setAlignment(Pos.TOP_CENTER);
    setPadding(new Insets(56, 16, 16, 16));
    setOnMouseClicked(
        event -> {
          if (equals(event.getTarget())) {
            hide();
          }
        });
    addEventFilter(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (event.getCode() == KeyCode.ESCAPE) {
            hide();
            event.consume();
          }
        });
    // The keys of the views below must not act from here.
    addEventHandler(KeyEvent.ANY, KeyEvent::consume);
  }

  void show(Region card, Node focus) {
    focusedBefore = isVisible() ? focusedBefore : getScene().getFocusOwner();
    card.getStyleClass().add("overlay-card");
    card.setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
    getChildren().setAll(card);
    setVisible(true);
    focus.requestFocus();
  }

  void hide() {
    setVisible(false);
    getChildren().clear();
    if (focusedBefore != null) {
      focusedBefore.requestFocus();
    }
  }
}

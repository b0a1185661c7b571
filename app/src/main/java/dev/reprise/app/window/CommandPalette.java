package dev.reprise.app.window;

import atlantafx.base.theme.Styles;
import dev.reprise.views.theme.Controls;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Finds any command by a few of its letters. */
final class CommandPalette extends VBox {
  private final TextField typed = new TextField();
  private final ListView<Command> found = new ListView<>();
  private final Commands commands;
  private final Overlay overlay;

  private CommandPalette(Commands commands, Overlay overlay) {
    this.commands = commands;
    this.overlay = overlay;
    typed.setId("command-search");
    typed.setPromptText("Type a command");
    typed.setAccessibleText("Command");
    typed.textProperty().subscribe(this::search);
    typed.addEventFilter(KeyEvent.KEY_PRESSED, this::steer);
    typed.setOnAction(_ -> runSelected());
    found.getStyleClass().add(Styles.DENSE);
    found.setId("commands");
    found.setAccessibleText("Matching commands");
    found.setFocusTraversable(false);
    found.setPlaceholder(new Label("No command matches."));
    found.setCellFactory(_ -> new Row());
    found.setOnMouseClicked(_ -> runSelected());
    found.setPrefSize(520, 340);
    setSpacing(8);
    getChildren().addAll(typed, found);
  }

  static void show(Commands commands, Overlay overlay) {
    CommandPalette palette = new CommandPalette(commands, overlay);
    overlay.show(palette, palette.typed);
  }

  private void search(String text) {
    String lower = text.toLowerCase(Locale.ROOT);
    Comparator<Command> wholeWordsFirst =
        Comparator.comparing(command -> !command.name().toLowerCase(Locale.ROOT).contains(lower));
    List<Command> matches =
        commands.all().stream()
            .filter(command -> command.matches(text))
            .sorted(
                wholeWordsFirst
                    .thenComparing(command -> !command.name().equalsIgnoreCase(text))
                    .thenComparing(command -> command.obstacle().isPresent()))
            .toList();
    found.getItems().setAll(matches);
    found.getSelectionModel().selectFirst();
  }

  private void steer(KeyEvent event) {
    switch (event.getCode()) {
      case DOWN -> found.getSelectionModel().selectNext();
      case UP -> found.getSelectionModel().selectPrevious();
      default -> {
        return;
      }
    }
    found.scrollTo(Math.max(0, found.getSelectionModel().getSelectedIndex() - 4));
    event.consume();
  }

  private void runSelected() {
    Command chosen = found.getSelectionModel().getSelectedItem();
    if (chosen != null) {
      overlay.hide();
      chosen.runOrExplain(commands::explain);
    }
  }

  private static final class Row extends ListCell<Command> {
    @Override
    protected void updateItem(@Nullable Command command, boolean empty) {
      super.updateItem(command, empty);
      setGraphic(null);
      setAccessibleText(null);
      if (command != null && !empty) {
        Label name = new Label(command.name() + (command.isOn() ? "  ✓" : ""));
        name.setDisable(command.obstacle().isPresent());
        Label keys = Controls.label(command.keysText(), Styles.TEXT_MUTED);
        HBox named = new HBox(Controls.label(command.menu(), "command-menu"), name);
        named.setAlignment(Pos.CENTER_LEFT);
        BorderPane.setAlignment(keys, Pos.CENTER_RIGHT);
        setGraphic(new BorderPane(null, null, keys, null, named));
        setAccessibleText(name.getText() + command.obstacle().map(", "::concat).orElse(""));
      }
    }
  }
}

package dev.reprise.app.window;

import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.Styles;
import dev.reprise.views.theme.Controls;
import java.util.List;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;

/** Every command that has a key, in two columns. */
final class KeyHelp {
  private KeyHelp() {}

  static void show(List<Command> commands, Overlay overlay) {
    List<Command> keyed =
        commands.stream().filter(command -> !command.keysText().isEmpty()).toList();
    int rows = (keyed.size() + 1) / 2;
    GridPane grid = new GridPane(16, 4);
    for (int i = 0; i < keyed.size(); i++) {
      Label keys = Controls.label(keyed.get(i).keysText(), "key");
      Label name = new Label(keyed.get(i).name());
      name.setMinWidth(230);
      grid.add(keys, 2 * (i / rows), i % rows);
      grid.add(name, 2 * (i / rows) + 1, i % rows);
    }
    Label title = Controls.label("Keys", Styles.TITLE_4);
    Label more =
        Controls.label(
            "Tab moves between panes, and Ctrl+C copies from the one in focus. Esc closes this.",
            Styles.TEXT_MUTED);
    VBox card = new VBox(10, title, grid, more);
    card.setId("key-help");
    card.setFocusTraversable(true);
    card.setAccessibleText(
        keyed.stream()
            .map(command -> command.name() + ": " + command.keysText())
            .collect(joining(". ")));
    overlay.show(card, card);
  }
}

package dev.reprise.app.window;

import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.Styles;
import dev.reprise.views.theme.Controls;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** Every command with its keys, menu by menu, in as many columns as fit. */
final class KeyHelp {
  private static final double COLUMN_PIXELS = 310;
  private static final double MARGIN_PIXELS = 170;

  private KeyHelp() {}

  static void show(List<Command> commands, Overlay overlay) {
    Map<String, List<Command>> menus =
        commands.stream()
            .collect(Collectors.groupingBy(Command::menu, LinkedHashMap::new, Collectors.toList()));
    HBox columns = new HBox(18);
    List<VBox> filled =
        Stream.generate(VBox::new)
            .limit(Math.clamp((long) ((overlay.getWidth() - 80) / COLUMN_PIXELS), 1, 5))
            .toList();
    menus.forEach(
        (menu, its) -> {
          VBox shortest =
              Collections.min(
                  filled, Comparator.comparingInt(column -> column.getChildren().size()));
          shortest.getChildren().add(Controls.label(menu, "form-heading"));
          its.forEach(command -> shortest.getChildren().add(row(command)));
        });
    columns.getChildren().addAll(filled);
    ScrollPane list = new ScrollPane(columns);
    list.setId("key-help");
    list.setFocusTraversable(true);
    list.setFitToWidth(true);
    list.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
    list.setPadding(new Insets(0, 12, 6, 8));
    list.setMaxHeight(overlay.getHeight() - MARGIN_PIXELS);
    list.setAccessibleText(
        commands.stream()
            .map(command -> command.name() + " " + command.keysText())
            .collect(joining(". ")));
    Label more =
        Controls.label(
            "Ctrl+K runs any of these by name. Ctrl+C copies from the view in focus. Esc closes"
                + " this.",
            Styles.TEXT_MUTED);
    overlay.show(
        new VBox(8, Controls.label("Commands and keys", Styles.TITLE_4), list, more), list);
  }

  private static Node row(Command command) {
    Label name = new Label(command.name());
    BorderPane row = new BorderPane(name);
    BorderPane.setAlignment(name, Pos.CENTER_LEFT);
    if (!command.keysText().isEmpty()) {
      Label keys = Controls.label(command.keysText(), "key");
      keys.setMinWidth(Region.USE_PREF_SIZE);
      row.setRight(keys);
    }
    row.setPrefSize(COLUMN_PIXELS - 18, 21);
    return row;
  }
}

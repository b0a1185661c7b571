package dev.reprise.app.window;

import static java.util.Objects.requireNonNull;

import dev.reprise.app.settings.Settings;
import dev.reprise.engine.base.text.Printable;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.input.KeyCombination;

/** The commands as a menu bar, with the recent files. */
final class Menus extends MenuBar {

  Menus(Commands commands, Settings settings, Consumer<Path> open) {
    Map<String, Menu> menus = new LinkedHashMap<>();
    for (Command command : commands.all()) {
      MenuItem item =
          item(
              command.name()
                  + (command.global() || command.keys().isEmpty()
                      ? ""
                      : "  (" + command.keys() + ")"),
              command.run());
      if (command.global() && !command.keys().isEmpty()) {
        item.setAccelerator(KeyCombination.keyCombination(command.keys()));
      }
      menus.computeIfAbsent(command.menu(), name -> new Menu("_" + name)).getItems().add(item);
    }
    Menu recent = new Menu("Open recent");
    Menu file = requireNonNull(menus.get(Commands.FILE));
    file.getItems().add(2, recent);
    file.setOnShowing(
        _ -> {
          recent
              .getItems()
              .setAll(
                  settings.recentFiles().stream()
                      .map(path -> item(Printable.line(path.toString()), () -> open.accept(path)))
                      .toList());
          recent.setDisable(recent.getItems().isEmpty());
        });
    getMenus().addAll(menus.values());
    setMinWidth(USE_PREF_SIZE);
  }

  static MenuItem item(String text, Runnable action) {
    MenuItem item = new MenuItem(text);
    item.setMnemonicParsing(false);
    item.setOnAction(_ -> action.run());
    return item;
  }
}

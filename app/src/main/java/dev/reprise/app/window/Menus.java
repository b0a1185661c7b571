package dev.reprise.app.window;

import dev.reprise.app.settings.Settings;
import dev.reprise.engine.base.text.Printable;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;

/** The commands as a menu bar, with the recent files. Each menu is filled as it opens. */
final class Menus extends MenuBar {
  private static final List<String> TITLES =
      List.of("File", "Edit", "Run", "Compare", "Go", "View", "Layout", "Help");

  private final Commands commands;

  Menus(Commands commands, Settings settings, Consumer<Path> open) {
    this.commands = commands;
    for (String title : TITLES) {
      Menu menu = new Menu("_" + title);
      fill(menu, title);
      menu.setOnShowing(
          _ -> {
            fill(menu, title);
            if (title.equals("File")) {
              menu.getItems().add(2, recent(settings, open));
            } else if (title.equals("View")) {
              addMenusOfViews(menu);
            }
          });
      getMenus().add(menu);
    }
    setMinWidth(USE_PREF_SIZE);
  }

  static MenuItem item(String text, Runnable action) {
    MenuItem item = new MenuItem(text);
    item.setMnemonicParsing(false);
    item.setOnAction(_ -> action.run());
    return item;
  }

  /** It shows the command's present state, and does not follow it. */
  static MenuItem item(Command command, Consumer<String> explain) {
    MenuItem item = command.isSwitch() ? new CheckMenuItem() : new MenuItem();
    if (item instanceof CheckMenuItem check) {
      check.setSelected(command.isOn());
    }
    // As an accelerator, a plain letter would act while the user types.
    boolean accelerated = command.combination() != null && !command.hasPlainKeys();
    item.setText(
        command.name()
            + (accelerated || command.keysText().isEmpty()
                ? ""
                : "  (" + command.keysText() + ")"));
    item.setAccelerator(accelerated ? command.combination() : null);
    item.setMnemonicParsing(false);
    item.setDisable(command.obstacle().isPresent());
    item.setOnAction(_ -> command.runOrExplain(explain));
    return item;
  }

  private void fill(Menu menu, String title) {
    menu.getItems()
        .setAll(
            commands.all().stream()
                .filter(command -> command.menu().equals(title))
                .<MenuItem>mapMulti(
                    (command, items) -> {
                      if (command.isAfterSeparator()) {
                        items.accept(new SeparatorMenuItem());
                      }
                      items.accept(item(command, commands::explain));
                    })
                .toList());
  }

  private void addMenusOfViews(Menu view) {
    view.getItems().add(new SeparatorMenuItem());
    commands.all().stream()
        .map(Command::menu)
        .distinct()
        .filter(title -> !TITLES.contains(title))
        .forEach(
            title -> {
              Menu menu = new Menu("In " + title);
              fill(menu, title);
              view.getItems().add(menu);
            });
  }

  private static Menu recent(Settings settings, Consumer<Path> open) {
    Menu recent = new Menu("Open recent");
    settings
        .recentFiles()
        .forEach(
            path ->
                recent
                    .getItems()
                    .add(item(Printable.line(path.toString()), () -> open.accept(path))));
    recent.setDisable(recent.getItems().isEmpty());
    return recent;
  }
}

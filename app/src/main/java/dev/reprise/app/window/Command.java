package dev.reprise.app.window;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.input.KeyCodeCombination;
import javafx.scene.input.KeyCombination;
import org.jspecify.annotations.Nullable;

/** Something the user can do, as the menus, the command palette and the key help list it. */
final class Command {
  private record Condition(BooleanSupplier holds, String otherwise) {}

  private final String menu;
  private final String name;
  private final Runnable action;
  private final List<Condition> conditions = new ArrayList<>();
  private @Nullable KeyCombination keys;
  private String keysText = "";
  private @Nullable BooleanSupplier on;
  private boolean afterSeparator;

  Command(String menu, String name, Runnable action) {
    this.menu = menu;
    this.name = name;
    this.action = action;
  }

  /**
   * Keys that work wherever the focus is, as JavaFX spells them. A plain letter works except while
   * the user types.
   */
  Command keys(String combination) {
    keys = KeyCombination.keyCombination(combination);
    keysText = keys.getDisplayText();
    return this;
  }

  /** Keys that a view handles itself. They are only listed. */
  Command ownKeys(String text) {
    keysText = text;
    return this;
  }

  /**
   * @param otherwise tells the user what to do first
   */
  Command onlyIf(BooleanSupplier holds, String otherwise) {
    conditions.add(new Condition(holds, otherwise));
    return this;
  }

  /** Gives it a check mark in its menu. */
  Command onWhile(BooleanSupplier isOn) {
    on = isOn;
    return this;
  }

  /** Puts a line above it in its menu. */
  Command afterSeparator() {
    afterSeparator = true;
    return this;
  }

  boolean isAfterSeparator() {
    return afterSeparator;
  }

  String menu() {
    return menu;
  }

  String name() {
    return name;
  }

  @Nullable KeyCombination combination() {
    return keys;
  }

  /** For people; or empty. */
  String keysText() {
    return keysText;
  }

  /** Whether its keys would also type a character. */
  boolean hasPlainKeys() {
    return keys instanceof KeyCodeCombination key
        && !key.getCode().isFunctionKey()
        && Stream.of(key.getShortcut(), key.getControl(), key.getAlt())
            .noneMatch(KeyCombination.ModifierValue.DOWN::equals);
  }

  boolean isSwitch() {
    return on != null;
  }

  boolean isOn() {
    return on != null && on.getAsBoolean();
  }

  /** Why it cannot be done now. */
  Optional<String> obstacle() {
    return conditions.stream()
        .filter(condition -> !condition.holds().getAsBoolean())
        .map(Condition::otherwise)
        .findFirst();
  }

  void runOrExplain(Consumer<String> explain) {
    obstacle().ifPresentOrElse(explain, action);
  }

  /** Whether the letters occur in the name in this order. */
  boolean matches(String typed) {
    String text = (menu + " " + name).toLowerCase(Locale.ROOT);
    int at = -1;
    for (char letter : typed.toLowerCase(Locale.ROOT).replace(" ", "").toCharArray()) {
      at = text.indexOf(letter, at + 1);
      if (at < 0) {
        return false;
      }
    }
    return true;
  }
}

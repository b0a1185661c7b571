package dev.reprise.app.window;

import java.util.Locale;

/**
 * Something the user can do, as the menus, the command palette and the key help list it.
 *
 * @param keys as JavaFX spells a key combination, or as free text where {@code global} is false; or
 *     empty
 * @param global whether the menu binds the keys; otherwise a view handles them itself
 */
record Command(String menu, String name, String keys, boolean global, Runnable run) {

  /** For people. */
  String keysText() {
    return global && !keys.isEmpty()
        ? javafx.scene.input.KeyCombination.keyCombination(keys).getDisplayText()
        : keys;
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

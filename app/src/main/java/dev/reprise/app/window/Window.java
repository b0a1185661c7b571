package dev.reprise.app.window;

import dev.reprise.engine.outcome.RepriseException;

/** Opens the window. */
public final class Window {
  private Window() {}

  public static boolean hasDisplay() {
    return false;
  }

  public static void open(WindowRequest request) {
    throw RepriseException.refused("there is no display");
  }
}

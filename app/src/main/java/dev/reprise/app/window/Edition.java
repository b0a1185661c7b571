package dev.reprise.app.window;

/** Tells the desktop packages from the headless one, which is the same less the UI's libraries. */
public final class Edition {
  private Edition() {}

  public static boolean hasWindow() {
    return Edition.class.getResource("/javafx/application/Platform.class") != null;
  }

  static void requireWindow() {
    if (!hasWindow()) {
      throw Window.noDisplay(
          "this is the headless package of Reprise, and only the desktop packages have a window");
    }
  }
}

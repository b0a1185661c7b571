package dev.reprise.app.window;

import dev.reprise.app.session.WindowRequest;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.runtime.processnode.ProcessNode;

/** Opens the window. Nothing here loads JavaFX until there is a window to open. */
public final class Window {
  private Window() {}

  /** False in the headless package, which is the desktop one without the UI's libraries. */
  public static boolean isInstalled() {
    return Window.class.getResource("/javafx/application/Platform.class") != null;
  }

  public static boolean hasDisplay() {
    return "Headless".equalsIgnoreCase(System.getProperty("glass.platform"))
        || !System.getProperty("os.name", "").startsWith("Linux")
        || !System.getenv().getOrDefault("DISPLAY", "").isBlank();
  }

  /**
   * Returns once the window has closed and its processes and temporary files are gone.
   *
   * @throws RepriseException where there is no usable display
   */
  public static void open(WindowRequest request) {
    System.setProperty(ProcessNode.ATTENDED, "true");
    if (!isInstalled()) {
      throw noDisplay(
          "this is the headless package of Reprise, and only the desktop packages have a window");
    }
    if (!hasDisplay()) {
      throw noDisplay("there is no display (DISPLAY is not set)");
    }
    WindowLifetime.run(request);
  }

  static RepriseException noDisplay(String reason) {
    return RepriseException.refused(
        "cannot open the window: "
            + reason
            + ". Without one, `reprise BAG --verify` judges a recording and `reprise bag info BAG`"
            + " describes it");
  }
}

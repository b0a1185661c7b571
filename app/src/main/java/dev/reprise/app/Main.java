package dev.reprise.app;

import dev.reprise.app.cli.RepriseCommand;
import dev.reprise.app.startup.Caches;

/**
 * Starts Reprise. It must not extend JavaFX's Application, which the class path launcher refuses.
 */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    System.exit(
        Caches.isAskedBy(arguments) ? Caches.run(arguments) : RepriseCommand.execute(arguments));
  }
}

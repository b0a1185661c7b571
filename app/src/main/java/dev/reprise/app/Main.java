package dev.reprise.app;

import dev.reprise.app.cli.RepriseCommand;
import dev.reprise.app.startup.Caches;
import dev.reprise.app.startup.Training;
import java.io.IOException;
import java.nio.file.Path;

/**
 * Starts Reprise. It must not extend JavaFX's Application, which the class path launcher refuses.
 */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    switch (arguments.length == 0 ? "" : arguments[0]) {
      case Caches.MAKE -> Caches.make();
      case Caches.TRAIN -> System.exit(Training.run(Path.of(arguments[1])));
      default -> System.exit(RepriseCommand.execute(arguments));
    }
  }
}

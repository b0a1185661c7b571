package dev.reprise.app.window;

import static java.util.Objects.requireNonNull;

import dev.reprise.app.session.Services;
import dev.reprise.app.session.Session;
import dev.reprise.app.session.WindowRequest;
import dev.reprise.app.settings.Settings;
import dev.reprise.app.terminal.Terminal;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.recording.index.FrameIndex;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.logging.Logger;
import javafx.application.Platform;
import javafx.stage.Stage;

/**
 * Starts JavaFX, shows one window, and cleans up after it, also when the process is told to end.
 */
final class WindowLifetime {
  /** Held here, because the logging system keeps only a weak reference. */
  private static final Logger JAVAFX_LOG = Logger.getLogger("javafx");

  private WindowLifetime() {}

  static void run(WindowRequest request) {
    Thread.ofPlatform().daemon().start(FrameIndex::warmUp);
    Settings settings = Settings.read(Settings.usualFile());
    startToolkit();
    try (Services services = new Services()) {
      Runtime.getRuntime().addShutdownHook(new Thread(services::close));
      CompletableFuture<Stage> closed = new CompletableFuture<>();
      Platform.runLater(() -> show(request, services, settings, closed));
      closed.join();
      settings.write(Settings.usualFile());
    } catch (IOException failure) {
      Terminal.say(
          "WARNING: "
              + RepriseException.cannot("remember the window's layout", failure).getMessage());
    } catch (CompletionException failure) {
      throw RepriseException.from(requireNonNull(failure.getCause()));
    } finally {
      Platform.exit();
    }
  }

  private static void startToolkit() {
    // JavaFX warns about running from the class path, which is how Reprise is meant to run.
    JAVAFX_LOG.setFilter(
        entry ->
            !String.valueOf(entry.getMessage()).startsWith("Unsupported JavaFX configuration"));
    try {
      Platform.setImplicitExit(false);
      Platform.startup(() -> {});
    } catch (RuntimeException | UnsatisfiedLinkError failure) {
      throw Window.noDisplay("the display cannot be used (" + failure.getMessage() + ")");
    }
  }

  private static void show(
      WindowRequest request,
      Services services,
      Settings settings,
      CompletableFuture<Stage> closed) {
    try {
      Stage stage = new Stage();
      Session session = Session.create(services, Platform::runLater);
      Thread.currentThread()
          .setUncaughtExceptionHandler((_, failure) -> session.status().report(failure));
      stage.setOnHidden(
          _ -> {
            session.close();
            closed.complete(stage);
          });
      new MainView(session, settings).showIn(stage);
      session.opener().start(request);
    } catch (RuntimeException | Error failure) {
      closed.completeExceptionally(failure);
    }
  }
}

package dev.reprise.app.session;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.BooleanSupplier;

/**
 * Prints the median seconds from saving a node to its verdict, in the window's view models with
 * Watch on. Arguments: RECORDING WORKSPACE SOURCE.
 */
public final class WatchLatency {
  private static final int EDITS = 5;
  private static final BlockingQueue<Runnable> UI = new LinkedBlockingQueue<>();

  private WatchLatency() {}

  public static void main(String[] arguments) throws Exception {
    try (Services services = new Services()) {
      Session session = Session.create(services, UI::add);
      BooleanSupplier busy = () -> session.checks().busyProperty().getValue();
      session
          .opener()
          .start(new WindowRequest(Path.of(arguments[0]), Path.of(arguments[1]), false));
      runUiWhile(busy);
      session.watch().watchingProperty().set(true);
      awaitPass(session, busy);
      double[] seconds = new double[EDITS];
      for (int edit = 0; edit < EDITS; edit++) {
        Thread.sleep(1000 + 37 * edit);
        long savedNs = System.nanoTime();
        Files.writeString(Path.of(arguments[2]), "// " + savedNs + "\n", StandardOpenOption.APPEND);
        awaitPass(session, busy);
        seconds[edit] = (System.nanoTime() - savedNs) / 1e9;
      }
      session.close();
      System.out.println(Arrays.toString(seconds));
      Arrays.sort(seconds);
      System.out.println(seconds[EDITS / 2]);
    }
  }

  private static void awaitPass(Session session, BooleanSupplier busy) throws InterruptedException {
    runUiWhile(() -> !busy.getAsBoolean());
    runUiWhile(busy);
    String badge = session.status().bannerProperty().get().badge();
    if (!badge.startsWith("PASS")) {
      throw new IllegalStateException("the run ended in " + badge);
    }
  }

  private static void runUiWhile(BooleanSupplier condition) throws InterruptedException {
    while (condition.getAsBoolean()) {
      UI.take().run();
    }
  }
}

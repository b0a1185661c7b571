package dev.reprise.app.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.text.Printable;
import dev.reprise.engine.runtime.link.Interrupts;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/** Verdicts and progress go to standard error, and data to standard output, both in UTF-8. */
public final class Terminal {
  /** What a shell reports for Ctrl+C. It is no verdict. */
  public static final int INTERRUPTED = 130;

  private static final Duration PATIENCE = Duration.ofSeconds(3);
  private static final StandardOutput DATA =
      new StandardOutput(new FileOutputStream(FileDescriptor.out));
  private static final PrintStream OUT = new PrintStream(DATA, true, UTF_8);
  private static final PrintStream ERR =
      new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);

  private static final ProgressLine PROGRESS =
      new ProgressLine(ERR, errorIsTerminal(), System::nanoTime);

  private Terminal() {}

  public static void data(String line) {
    PROGRESS.erase();
    OUT.println(Printable.line(line));
  }

  public static void say(String line) {
    sayAll(List.of(line));
  }

  private static void sayAll(List<String> lines) {
    StringJoiner text = new StringJoiner(System.lineSeparator(), "", System.lineSeparator());
    lines.forEach(line -> text.add(Printable.line(line)));
    PROGRESS.erase();
    ERR.writeBytes(text.setEmptyValue("").toString().getBytes(UTF_8));
  }

  public static void error(String message) {
    PROGRESS.erase();
    ERR.println("Error: " + Printable.block(message, "  "));
  }

  /** Unbuffered. It throws when a write fails, which {@link #dataFailure} then explains. */
  public static OutputStream rawData() {
    return DATA;
  }

  /**
   * Why standard output lacks data that was written to it. A closed pipe or terminal is no failure.
   */
  public static Optional<RepriseException> dataFailure() {
    return DATA.failure()
        .filter(_ -> !Interrupts.hasHungUp())
        .map(cause -> RepriseException.cannot("write to standard output", cause));
  }

  /** A control whose log goes to standard error. */
  public static RunControl control() {
    return RunControl.ofBatches(Terminal::sayAll, PROGRESS::show);
  }

  /** The same, for work that Ctrl+C should abandon with nothing left behind. */
  public static RunControl cancellableControl() {
    RunControl control = control();
    Interrupts.handle(() -> abandon(control::cancel));
    return control;
  }

  /**
   * Asks work to end, and ends the process if it is still there a little later. Its children and
   * temporary files go with it. Call it from a signal's thread, which it blocks.
   */
  public static void abandon(Runnable request) {
    request.run();
    try {
      Thread.sleep(PATIENCE);
    } catch (InterruptedException notWaited) {
      Thread.currentThread().interrupt();
    }
    // No message: a full pipe behind standard error may be what holds the work up.
    Runtime.getRuntime().halt(INTERRUPTED);
  }

  /** The JVM knows only about standard input and output, so the launcher says. */
  private static boolean errorIsTerminal() {
    return Boolean.getBoolean("reprise.terminal");
  }
}

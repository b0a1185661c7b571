package dev.reprise.engine.child;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/**
 * A child that ends when this JVM does, however that ends. A shell waits on a pipe that only this
 * JVM holds, and kills the child when it closes. Where there is {@code setsid}, as on Linux, the
 * child leads its own process group, so what it starts goes with it and Ctrl+C reaches none of
 * them.
 */
public final class TetheredProcess implements AutoCloseable {
  private static final String GUARD =
      """
      trap '' INT TERM HUP
      while read -r signal target; do kill -s "$signal" -- "$target"; done
      kill -s KILL -- "$1"
      """;

  private static final List<String> NEW_SESSION =
      Programs.find("setsid", Path.of("")).map(path -> List.of(path.toString())).orElse(List.of());

  private final Process process;
  private final Process guard;

  /** The child's standard input is empty. */
  public TetheredProcess(ProcessBuilder builder) throws IOException {
    process = builder.command(inNewSession(builder.command())).start();
    try {
      process.getOutputStream().close();
      guard =
          new ProcessBuilder(
                  inNewSession(List.of("/bin/sh", "-c", GUARD, "reprise-guard", group())))
              .redirectOutput(ProcessBuilder.Redirect.DISCARD)
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start();
    } catch (IOException failure) {
      process.destroyForcibly();
      throw failure;
    }
    // Once the child has gone its id may be given to another, so the guard must not linger.
    onExit(this::release);
  }

  public Process process() {
    return process;
  }

  /** As Ctrl+C in a terminal would: the child and all that it started. */
  public void interrupt() {
    signal("INT", group());
    if (NEW_SESSION.isEmpty()) {
      process.descendants().forEach(child -> signal("INT", String.valueOf(child.pid())));
    }
  }

  /** The child alone. */
  public void signal(String name) {
    signal(name, String.valueOf(process.pid()));
  }

  /**
   * Runs the action on a thread of its own. The JDK would use the common pool, which a node may
   * fill.
   */
  public void onExit(Runnable action) {
    Thread.ofPlatform()
        .daemon()
        .name("child " + process.pid())
        .start(
            () -> {
              awaitStatus();
              action.run();
            });
  }

  public int awaitStatus() {
    return awaitStatus(process);
  }

  /** Whether it ended in time. */
  public boolean awaitEnd(Duration patience) {
    try {
      return process.waitFor(patience);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  /** Kills the child and all that it started. */
  @Override
  public void close() {
    if (process.isAlive()) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.toHandle().destroyForcibly();
    }
    release();
    awaitStatus(guard);
  }

  private synchronized void signal(String name, String target) {
    try {
      guard.getOutputStream().write((name + " " + target + "\n").getBytes(UTF_8));
      guard.getOutputStream().flush();
    } catch (IOException alreadyEnded) {
      // Nothing is left to signal.
    }
  }

  private synchronized void release() {
    if (NEW_SESSION.isEmpty() && !process.isAlive()) {
      guard.toHandle().destroyForcibly();
    }
    try {
      guard.getOutputStream().close();
    } catch (IOException alreadyEnded) {
      // The guard has done its work.
    }
  }

  private static int awaitStatus(Process awaited) {
    try {
      return awaited.waitFor();
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      return -1;
    }
  }

  private String group() {
    return (NEW_SESSION.isEmpty() ? "" : "-") + process.pid();
  }

  private static List<String> inNewSession(List<String> command) {
    return Stream.concat(NEW_SESSION.stream(), command.stream()).toList();
  }
}

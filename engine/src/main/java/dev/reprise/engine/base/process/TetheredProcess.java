package dev.reprise.engine.base.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.engine.base.text.Lines;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How Reprise runs a child process. The child is killed when this object is closed or this JVM
 * ends, even by SIGKILL: a {@link CleanupShell} sees to that. Where there is {@code setsid}, as on
 * Linux, the child leads its own process group, so what it starts is killed with it and Ctrl+C
 * reaches none of them.
 */
public final class TetheredProcess implements AutoCloseable {
  private static final String CLEANUP_SCRIPT =
      """
      while read -r signal target; do
        kill -s "$signal" -- "$target"
        if [ "$signal" = KILL ]; then exit; fi
      done
      sleep "$2"
      kill -s KILL -- "$1"
      """;

  private static final Duration NOTE_INTERVAL = Duration.ofSeconds(1);

  private static final Duration POLL = Duration.ofMillis(50);

  /** How long output is awaited after the child has ended. An orphan may hold the pipe open. */
  private static final Duration OUTPUT_TIMEOUT = Duration.ofSeconds(2);

  /** A program that has ended, and all that it printed. */
  public record Result(int status, String output) {}

  private final Process process;
  private final CleanupShell cleanup;
  private final Set<ProcessHandle> noted = ConcurrentHashMap.newKeySet();
  private volatile @Nullable Thread relay;

  /** Standard input is empty. Standard error joins the output, unless the builder redirects it. */
  public TetheredProcess(ProcessBuilder builder) throws IOException {
    this(builder, Duration.ZERO);
  }

  /**
   * @param grace whole seconds for the child to clean up by itself, if this JVM is killed
   */
  public TetheredProcess(ProcessBuilder builder, Duration grace) throws IOException {
    Programs.require(builder);
    process =
        builder
            .command(
                Stream.concat(CleanupShell.NEW_SESSION.stream(), builder.command().stream())
                    .toList())
            .redirectErrorStream(builder.redirectError().equals(Redirect.PIPE))
            .start();
    try {
      process.getOutputStream().close();
      cleanup = new CleanupShell(CLEANUP_SCRIPT, group(), String.valueOf(grace.toSeconds()));
    } catch (IOException failure) {
      process.destroyForcibly();
      throw failure;
    }
    // The child's process id may be reused once it has ended, so the cleanup shell must end with
    // it.
    Thread.ofPlatform()
        .daemon()
        .name("child " + process.pid())
        .start(
            () -> {
              while (!awaitEnd(NOTE_INTERVAL)) {
                noteDescendants();
              }
              release();
            });
  }

  /** Runs a program to its end. Throws {@link CancellationException} if interrupted. */
  public static Result run(ProcessBuilder builder) throws IOException {
    try (TetheredProcess child = new TetheredProcess(builder)) {
      String output = new String(child.process.getInputStream().readAllBytes(), UTF_8);
      return new Result(child.await(() -> {}), output);
    }
  }

  /** A command's standard output; empty if it cannot be started, or fails. */
  public static Optional<String> output(List<String> command) {
    try {
      Result result = run(new ProcessBuilder(command).redirectError(Redirect.DISCARD));
      return result.status() == 0 ? Optional.of(result.output()) : Optional.empty();
    } catch (IOException noSuchProgram) {
      return Optional.empty();
    }
  }

  public Process process() {
    return process;
  }

  /** Passes each line of output to the consumer, on a thread of its own. Call it once. */
  public TetheredProcess relayLines(Consumer<String> lines) {
    relay =
        Thread.ofPlatform()
            .daemon()
            .name("output of " + process.pid())
            .start(() -> Lines.relay(process.getInputStream(), lines));
    return this;
  }

  /**
   * Waits for the exit status and the last relayed line. Throws {@link CancellationException} if
   * interrupted.
   *
   * @param whileRunning called every 50 ms; it may throw, or {@link #kill} the child
   */
  public int await(Runnable whileRunning) {
    while (!awaitEnd(POLL)) {
      if (Thread.currentThread().isInterrupted()) {
        throw new CancellationException();
      }
      whileRunning.run();
    }
    awaitOutput();
    return process.exitValue();
  }

  /** Waits briefly for the last relayed line of a child that has ended. */
  public void awaitOutput() {
    Thread reading = relay;
    try {
      if (reading != null) {
        reading.join(OUTPUT_TIMEOUT);
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /**
   * Remembers what the child has started, so that even a process which left its group is killed
   * when the child has gone. This also happens once a second.
   */
  public void noteDescendants() {
    noted.removeIf(earlier -> !earlier.isAlive());
    process.descendants().forEach(noted::add);
  }

  /** Sends SIGINT to the child and all that it started, as Ctrl+C in a terminal would. */
  public void interrupt() {
    signal("INT", group());
    if (CleanupShell.NEW_SESSION.isEmpty()) {
      process.descendants().forEach(child -> signal("INT", String.valueOf(child.pid())));
    }
  }

  /** Sends a signal, such as USR1, to the child alone. */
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

  /** The exit status, or -1 if this thread is interrupted. */
  public int awaitStatus() {
    try {
      return process.waitFor();
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      return -1;
    }
  }

  /** Waits for the child to end, and returns whether it did in time. */
  public boolean awaitEnd(Duration timeout) {
    try {
      return process.waitFor(timeout);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  /** Kills the child and all that it started, without waiting. Its output can still be read. */
  public void kill() {
    if (process.isAlive()) {
      // The child goes first, or it could report the death of one of its own as a failure.
      noteDescendants();
      process.toHandle().destroyForcibly();
    }
    release();
  }

  @Override
  public void close() {
    kill();
    cleanup.awaitEnd();
  }

  /**
   * The descendants to kill along with a process. Its cleanup shells are left out, because they
   * must live to kill process groups, which may hold orphans that are no longer descendants.
   */
  public static List<ProcessHandle> startedBy(ProcessHandle parent) {
    return parent.descendants().filter(descendant -> !CleanupShell.is(descendant)).toList();
  }

  private void signal(String name, String target) {
    cleanup.sendLine(name + " " + target);
  }

  private void release() {
    noted.stream()
        .filter(started -> !CleanupShell.is(started))
        .forEach(ProcessHandle::destroyForcibly);
    if (CleanupShell.NEW_SESSION.isEmpty() && !process.isAlive()) {
      cleanup.cancel();
    } else {
      signal("KILL", group());
    }
  }

  private String group() {
    return (CleanupShell.NEW_SESSION.isEmpty() ? "" : "-") + process.pid();
  }
}

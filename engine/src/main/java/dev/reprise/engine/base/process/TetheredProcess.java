package dev.reprise.engine.base.process;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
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
      while read -r signal target; do
        kill -s "$signal" -- "$target"
        if [ "$signal" = KILL ]; then exit; fi
      done
      sleep "$2"
      kill -s KILL -- "$1"
      """;

  private static final Duration NOTE_INTERVAL = Duration.ofSeconds(1);

  private final Process process;
  private final Guard guard;
  private final Set<ProcessHandle> noted = ConcurrentHashMap.newKeySet();

  /** The child's standard input is empty. */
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
            .command(Stream.concat(Guard.NEW_SESSION.stream(), builder.command().stream()).toList())
            .start();
    try {
      process.getOutputStream().close();
      guard = new Guard(GUARD, group(), String.valueOf(grace.toSeconds()));
    } catch (IOException failure) {
      process.destroyForcibly();
      throw failure;
    }
    // Once the child has gone its id may be given to another, so the guard must not linger.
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

  public Process process() {
    return process;
  }

  /**
   * Remembers what the child has started, so that even a process which left its group is killed
   * when the child has gone. This also happens once a second.
   */
  public void noteDescendants() {
    noted.removeIf(earlier -> !earlier.isAlive());
    process.descendants().forEach(noted::add);
  }

  /** As Ctrl+C in a terminal would: the child and all that it started. */
  public void interrupt() {
    signal("INT", group());
    if (Guard.NEW_SESSION.isEmpty()) {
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
    try {
      return process.waitFor();
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      return -1;
    }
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
    guard.awaitEnd();
  }

  /**
   * The descendants to kill along with a process. Its guards are spared, since they end the groups
   * of its children, which may hold orphans that no list of descendants shows.
   */
  public static List<ProcessHandle> startedBy(ProcessHandle parent) {
    return parent.descendants().filter(descendant -> !Guard.is(descendant)).toList();
  }

  private void signal(String name, String target) {
    guard.tell(name + " " + target);
  }

  private void release() {
    noted.stream().filter(started -> !Guard.is(started)).forEach(ProcessHandle::destroyForcibly);
    if (Guard.NEW_SESSION.isEmpty() && !process.isAlive()) {
      guard.dismiss();
    } else {
      signal("KILL", group());
    }
  }

  private String group() {
    return (Guard.NEW_SESSION.isEmpty() ? "" : "-") + process.pid();
  }
}

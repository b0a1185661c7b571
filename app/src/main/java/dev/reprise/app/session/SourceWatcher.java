package dev.reprise.app.session;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.engine.workspace.build.CodeFiles;
import dev.reprise.engine.workspace.build.NodeFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/**
 * Says when a workspace's graphs, schemas, nodes or what those depend on were saved. It polls,
 * which also works on network and container mounts, and waits until the files have been still for
 * one round.
 */
final class SourceWatcher implements AutoCloseable {
  private static final Duration SHORTEST_PAUSE = Duration.ofMillis(50);

  /** A large workspace is polled less often, so that this takes a small part of one core. */
  private static final int PAUSE_PER_POLL_TIME = 10;

  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(1);

  private final Workspace workspace;
  private final Thread thread;
  private Map<String, String> hashesByVersion = Map.of();

  /**
   * @param onStart called once the files as they are now have been noted; like {@code onChange}, on
   *     the watcher's thread
   */
  SourceWatcher(Workspace workspace, Runnable onStart, Runnable onChange) {
    this.workspace = workspace;
    thread =
        Thread.ofPlatform().name("reprise-watch").daemon().start(() -> watch(onStart, onChange));
  }

  @Override
  public void close() {
    thread.interrupt();
  }

  private void watch(Runnable onStart, Runnable onChange) {
    Map<Path, String> reported = snapshot();
    Map<Path, String> previous = reported;
    onStart.run();
    try {
      long pauseNs = SHORTEST_PAUSE.toNanos();
      while (true) {
        Thread.sleep(Duration.ofNanos(pauseNs));
        long startNs = System.nanoTime();
        Map<Path, String> now = snapshot();
        pauseNs =
            Math.clamp(
                PAUSE_PER_POLL_TIME * (System.nanoTime() - startNs),
                SHORTEST_PAUSE.toNanos(),
                LONGEST_PAUSE.toNanos());
        if (now.equals(previous) && !now.equals(reported)) {
          reported = now;
          onChange.run();
        }
        previous = now;
      }
    } catch (InterruptedException closed) {
      // Watching was turned off.
    }
  }

  /** Contents decide, since a node's build may touch or rewrite a file without changing it. */
  private Map<Path, String> snapshot() {
    Map<Path, String> contents = new HashMap<>();
    Map<String, String> stillUsed = new HashMap<>();
    try {
      for (Path file : NodeFiles.ofWorkspace(workspace)) {
        String version = file + " " + Files.size(file) + " " + Files.getLastModifiedTime(file);
        String known = hashesByVersion.get(version);
        String hash = known != null ? known : Files.isReadable(file) ? CodeFiles.hash(file) : "";
        stillUsed.put(version, hash);
        contents.put(file, hash);
      }
    } catch (IOException | RepriseException changingOrReportedByTheRun) {
      return contents;
    }
    hashesByVersion = stillUsed;
    return contents;
  }
}

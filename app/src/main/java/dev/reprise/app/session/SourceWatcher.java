package dev.reprise.app.session;

import dev.reprise.engine.workspace.Workspace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * Says when a workspace's graphs, nodes or schemas were saved. It polls, which also works on
 * network and container mounts, and waits until the files have been still for one round.
 */
final class SourceWatcher implements AutoCloseable {
  private static final Duration INTERVAL = Duration.ofMillis(300);

  private final Workspace workspace;
  private final Thread thread;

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
    List<String> reported = snapshot();
    List<String> previous = reported;
    onStart.run();
    try {
      while (true) {
        Thread.sleep(INTERVAL);
        List<String> now = snapshot();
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

  /** Editors' swap and backup files do not count. */
  private List<String> snapshot() {
    List<String> files = new ArrayList<>();
    for (String folder : List.of("graphs", "nodes", "schemas")) {
      try (Stream<Path> paths =
          Files.walk(
              workspace.root().resolve(folder), java.nio.file.FileVisitOption.FOLLOW_LINKS)) {
        paths
            .map(Path::toFile)
            .filter(
                file ->
                    file.isFile()
                        && !file.getName().startsWith(".")
                        && !file.getName().endsWith("~"))
            .forEach(file -> files.add(file + " " + file.length() + " " + file.lastModified()));
      } catch (IOException | UncheckedIOException absentOrChanging) {
        files.add(folder);
      }
    }
    Collections.sort(files);
    return files;
  }
}

package dev.reprise.engine.workspace.build;

import dev.reprise.engine.base.RepriseException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * While one of these is open, a node's build tool runs once for the same sources. The replays of a
 * suite then share its result, and none has its program rewritten by another's build.
 */
public final class SharedBuilds implements AutoCloseable {
  private record Outcome(List<String> sources, @Nullable RepriseException failure) {}

  /** The last build of each node's folder. */
  private static final Map<Path, Outcome> OUTCOMES = new HashMap<>();

  private static int open;

  @FunctionalInterface
  interface Build {
    void run() throws IOException;
  }

  private SharedBuilds() {}

  public static synchronized SharedBuilds open() {
    open++;
    return new SharedBuilds();
  }

  /**
   * @param sources their hashes and names
   */
  static synchronized void run(Path folder, List<String> sources, Build build) throws IOException {
    if (open == 0) {
      build.run();
      return;
    }
    Outcome outcome = OUTCOMES.get(folder);
    if (outcome == null || !outcome.sources().equals(sources)) {
      try {
        build.run();
        outcome = new Outcome(sources, null);
      } catch (RepriseException failure) {
        outcome = new Outcome(sources, failure);
      }
      OUTCOMES.put(folder, outcome);
    }
    if (outcome.failure() != null) {
      throw outcome.failure();
    }
  }

  @Override
  public void close() {
    synchronized (SharedBuilds.class) {
      if (--open == 0) {
        OUTCOMES.clear();
      }
    }
  }
}

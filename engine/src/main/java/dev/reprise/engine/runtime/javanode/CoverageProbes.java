package dev.reprise.engine.runtime.javanode;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jacoco.core.data.ExecutionDataStore;
import org.jacoco.core.data.ExecutionDataWriter;

/**
 * Holds JaCoCo's probes in the nodes' JVM. That JVM ends without running shutdown hooks, so the run
 * saves them itself.
 */
public final class CoverageProbes {
  private static final Map<String, ExecutionDataStore> BY_FOLDER = new HashMap<>();

  private CoverageProbes() {}

  /**
   * Called by instrumented classes.
   *
   * @param folder where the probes are to be saved
   */
  public static synchronized boolean[] of(String folder, long classId, String name, int count) {
    return BY_FOLDER
        .computeIfAbsent(folder, _ -> new ExecutionDataStore())
        .get(classId, name, count)
        .getProbes();
  }

  /** Writes a new file into each folder. It does nothing unless a class was instrumented. */
  public static synchronized void save() {
    for (Map.Entry<String, ExecutionDataStore> probes : BY_FOLDER.entrySet()) {
      try (OutputStream file =
          new BufferedOutputStream(
              Files.newOutputStream(Files.createTempFile(Path.of(probes.getKey()), "", ".exec")))) {
        probes.getValue().accept(new ExecutionDataWriter(file));
      } catch (IOException failure) {
        throw new UncheckedIOException(failure);
      }
    }
    BY_FOLDER.clear();
  }
}

package dev.reprise.engine.check.suite;

import dev.reprise.engine.check.BagRun;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * One recording of a suite, or a file that stands for a missing one.
 *
 * @param name its path within the suite's folder, with forward slashes on every system
 * @param problem why there is nothing to verify; null for a recording
 * @param run what both revisions run on a plain bag; null for a stored baseline
 */
record Member(
    String name, Path file, long sizeBytes, @Nullable String problem, @Nullable BagRun run) {
  Member(String name, Path file, long sizeBytes, @Nullable String problem) {
    this(name, file, sizeBytes, problem, null);
  }
}

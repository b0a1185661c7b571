package dev.reprise.engine.check.suite;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * One recording of a suite, or a file that stands for a missing one.
 *
 * @param name its path within the suite's folder, with forward slashes on every system
 * @param problem why there is nothing to verify; null for a recording
 */
record Member(String name, Path file, long sizeBytes, @Nullable String problem) {}

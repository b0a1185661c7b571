package dev.reprise.engine.suite;

import java.nio.file.Path;

/**
 * One recording of a suite.
 *
 * @param name its path within the suite's folder, with forward slashes on every system
 */
record Member(String name, Path file, long sizeBytes) {}

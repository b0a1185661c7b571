package dev.reprise.engine.check.suite;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A recording of a suite, for a caller that lists or opens it. Nothing here runs code. */
public record SuiteRecording(Path suite, String name, Path file, long sizeBytes) {
  /**
   * By name, with the files that stand for a missing recording.
   *
   * @param namedTolerance the suite's {@code --tolerance}
   */
  public static List<SuiteRecording> in(Path folder, @Nullable Path namedTolerance) {
    return new SuiteFolder(folder)
        .members(namedTolerance).stream()
            .map(
                member ->
                    new SuiteRecording(folder, member.name(), member.file(), member.sizeBytes()))
            .toList();
  }

  /** The file that the suite judges it by; null for none. */
  public @Nullable Path tolerance(@Nullable Path namedTolerance) {
    return new SuiteFolder(suite)
        .tolerance(new Member(name, file, sizeBytes, null), namedTolerance);
  }
}

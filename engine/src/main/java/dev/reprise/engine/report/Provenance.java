package dev.reprise.engine.report;

import dev.reprise.engine.workspace.Workspace;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a report says beyond the verdict: what was run, and how to run it again.
 *
 * @param candidate the second recording, or the file that holds a resim's frames
 * @param workspace the one whose nodes ran, if any did
 * @param output the last lines that the build and the nodes printed
 */
public record Provenance(
    @Nullable Path baseline,
    @Nullable Path candidate,
    @Nullable Workspace workspace,
    @Nullable Path tolerance,
    Commands commands,
    List<String> output) {
  public static final Provenance UNKNOWN =
      new Provenance(null, null, null, null, new Commands("", "", ""), List.of());

  /** Each is a line for a POSIX shell, or empty. */
  public record Commands(String reproduce, String inspect, String accept) {
    Commands withoutAccept() {
      return new Commands(reproduce, inspect, "");
    }
  }
}

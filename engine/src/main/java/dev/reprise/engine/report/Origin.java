package dev.reprise.engine.report;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.reprise.engine.workspace.git.Commits;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a check ran on, and how to run it again.
 *
 * @param output the last lines that the build and the nodes printed
 */
public record Origin(
    List<String> output,
    @JsonSetter(nulls = Nulls.FAIL) Provenance.Commands commands,
    @JsonSetter(nulls = Nulls.FAIL) Commits commits,
    @JsonSetter(nulls = Nulls.FAIL) Runs files) {

  /**
   * @param candidate the second recording, or the file of {@code --record-out}
   */
  public record Runs(@Nullable FileIdentity baseline, @Nullable FileIdentity candidate) {}

  /** Hashes the recordings. */
  static Origin of(Provenance provenance, boolean acceptable, Commits commits) {
    return new Origin(
        provenance.output(),
        acceptable ? provenance.commands() : provenance.commands().withoutAccept(),
        commits,
        new Runs(identity(provenance.baseline()), identity(provenance.candidate())));
  }

  static Origin withoutFiles(Provenance provenance) {
    return new Origin(
        provenance.output(),
        provenance.commands().withoutAccept(),
        Commits.UNKNOWN,
        new Runs(null, null));
  }

  private static @Nullable FileIdentity identity(@Nullable Path file) {
    return file == null || !Files.exists(file) ? null : FileIdentity.of(file);
  }
}

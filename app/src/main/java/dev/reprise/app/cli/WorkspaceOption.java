package dev.reprise.app.cli;

import dev.reprise.engine.workspace.Workspace;
import dev.reprise.mcap.schema.TypeCatalog;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The choice of workspace. */
final class WorkspaceOption {
  @Option(
      names = "--workspace",
      paramLabel = "DIR",
      description = "The workspace. Default: the nearest folder, upwards, that has graphs/.")
  @Nullable Path folder;

  Workspace resolve() {
    return Workspace.resolve(folder);
  }

  /** For commands that also work without a workspace. */
  TypeCatalog types() {
    return Workspace.types(
        folder != null ? resolve() : Workspace.nearest(Path.of("")).orElse(null));
  }
}

package dev.reprise.app.cli;

import dev.reprise.engine.check.revision.Revisions;
import dev.reprise.engine.workspace.Workspace;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How each revision is built. */
final class BuildOption {
  @Option(
      names = "--build",
      paramLabel = "COMMAND",
      description =
          "A shell command that builds each revision, such as 'colcon build'. Nodes in a workspace"
              + " build themselves.")
  @Nullable String command;

  /**
   * @param workspace null for ROS 2
   */
  Revisions revisions(@Nullable Workspace workspace) {
    return Revisions.of(workspace, command, OwnCommand.tuned());
  }
}

package dev.reprise.engine.check.revision;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.engine.workspace.git.Repository;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to build and run any revision of the user's code.
 *
 * @param here the folder of the working tree in which commands run, with links followed
 * @param build a shell command, or null where nodes need no build but their own
 * @param reprise the command that starts another Reprise, since each revision has its own
 *     environment
 */
public record Revisions(
    Repository repository, Path here, @Nullable String build, List<String> reprise) {
  /**
   * @param workspace null for ROS 2, whose repository is that of the current folder
   */
  public static Revisions of(
      @Nullable Workspace workspace, @Nullable String build, List<String> reprise) {
    Path current = real(Path.of(""));
    Path anchor = workspace == null ? current : real(workspace.root());
    Repository repository = Repository.of(anchor);
    return new Revisions(
        repository, current.startsWith(repository.top()) ? current : anchor, build, reprise);
  }

  /** Runs the build in the working tree, so that today's side is not stale. */
  public void buildToday(RunControl control) {
    if (build == null) {
      return;
    }
    Commands commands = new Commands(here, System.getenv());
    commands.build(build, "the working tree", ExitCode.NODE_FAILED, control);
    if (!RosOverlay.prefixes(System.getenv())
        .containsAll(RosOverlay.prefixes(RosOverlay.sourced(commands, control)))) {
      throw RepriseException.refused(
          "--build installs into "
              + here.resolve(RosOverlay.FOLDER)
              + ", which is not sourced, so another build would run. Source its setup.bash, and try"
              + " again");
    }
  }

  static Path real(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException failure) {
      throw RepriseException.cannot("find " + path, failure);
    }
  }
}

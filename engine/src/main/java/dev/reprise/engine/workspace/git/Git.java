package dev.reprise.engine.workspace.git;

import dev.reprise.engine.base.process.TetheredProcess;
import dev.reprise.engine.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Asks the git on the PATH about a folder. Every caller must do without an answer too. */
final class Git {
  private Git() {}

  /**
   * The lines printed, or with -z the entries; empty where there is no git, no repository, or no
   * such commit.
   */
  static Optional<List<String>> ask(Path folder, String... arguments) {
    String separator = List.of(arguments).contains("-z") ? "\0" : "\r?\n";
    return run(folder, List.of(), arguments)
        .or(() -> repositoryOptions(folder).flatMap(options -> run(folder, options, arguments)))
        .map(text -> Stream.of(text.split(separator, 0)).filter(one -> !one.isEmpty()).toList());
  }

  private static Optional<String> run(Path folder, List<String> options, String... arguments) {
    return TetheredProcess.output(
        Stream.of(
                List.of("git", "--no-optional-locks", "-c", "core.fsmonitor="),
                List.of("-C", folder.toString()),
                options,
                List.of(arguments))
            .flatMap(List::stream)
            .toList());
  }

  /**
   * In a container the checkout often belongs to another user. Git does not look for a repository
   * there, and before 2.38 it ignores `-c safe.directory`, but every version uses one that is
   * named. It is named only if it is the workspace's own, with the owner of the nodes that are run
   * anyway.
   */
  private static Optional<List<String>> repositoryOptions(Path folder) {
    try {
      Workspace workspace = Workspace.nearest(folder.toRealPath()).orElse(null);
      for (Path top = workspace == null ? null : workspace.root();
          workspace != null && top != null;
          top = top.getParent()) {
        Path repository = top.resolve(".git");
        if (Files.exists(repository)) {
          return Files.getOwner(repository)
                  .equals(Files.getOwner(workspace.root().resolve("graphs")))
              ? Optional.of(List.of("--git-dir=" + repository, "--work-tree=" + top))
              : Optional.empty();
        }
      }
      return Optional.empty();
    } catch (IOException noSuchFolder) {
      return Optional.empty();
    }
  }
}

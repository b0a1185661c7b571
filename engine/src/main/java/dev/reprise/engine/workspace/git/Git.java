package dev.reprise.engine.workspace.git;

import dev.reprise.engine.base.process.TetheredProcess;
import dev.reprise.engine.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs the git on PATH. Git is optional, so every caller must handle getting no answer. */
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
   * Options that name the repository explicitly. In a container the checkout often belongs to
   * another user; git then refuses to discover it, and before 2.38 ignores `-c safe.directory`.
   * They are given only if the repository has the same owner as the workspace, whose code is run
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

package dev.reprise.engine.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.engine.workspace.Workspace;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;

/**
 * Asks the git on the PATH about a workspace. History only ever explains a verdict, so it is
 * optional.
 */
final class Git {
  private Git() {}

  /** The lines printed; empty where there is no git, no repository, or no such commit. */
  static Optional<List<String>> ask(Workspace workspace, String... arguments) {
    List<String> command =
        new ArrayList<>(List.of("git", "--no-optional-locks", "-C", workspace.root().toString()));
    command.addAll(List.of(arguments));
    try {
      Process git =
          new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD).start();
      git.getOutputStream().close();
      try (BufferedReader output = git.inputReader(UTF_8)) {
        List<String> lines = output.readAllLines();
        return git.waitFor() == 0 ? Optional.of(lines) : Optional.empty();
      }
    } catch (IOException noGit) {
      return Optional.empty();
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
  }
}

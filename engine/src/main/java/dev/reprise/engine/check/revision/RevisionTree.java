package dev.reprise.engine.check.revision;

import static java.util.stream.Collectors.joining;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.files.ScratchFolder;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.engine.workspace.git.CommitFiles;
import dev.reprise.engine.workspace.git.Repository;
import dev.reprise.engine.workspace.git.WorkingTree;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * One commit, checked out and built in a temporary folder. Each is a fresh one, so that nothing
 * built from another commit can run in its place.
 */
public final class RevisionTree implements AutoCloseable {
  private final Revisions revisions;
  private final ScratchFolder scratch = ScratchFolder.create("reprise-revision-");
  private final Path top;
  private Commands commands;

  private RevisionTree(Revisions revisions) {
    this.revisions = revisions;
    // Builds may depend on the name of the repository's folder.
    top =
        Revisions.real(scratch.path())
            .resolve("tree")
            .resolve(Objects.toString(revisions.repository().top().getFileName(), "top"));
    commands = new Commands(counterpart(revisions.here()), variables());
  }

  /**
   * @throws RepriseException if it cannot be checked out or built
   */
  public static RevisionTree of(Revisions revisions, String commit, RunControl control) {
    RevisionTree tree = new RevisionTree(revisions);
    try {
      tree.prepare(commit, control);
      return tree;
    } catch (RuntimeException failure) {
      tree.close();
      throw failure;
    }
  }

  private void prepare(String commit, RunControl control) {
    CommitFiles.write(revisions.repository(), commit, top, control);
    try {
      Files.createDirectories(commands.folder());
    } catch (IOException failure) {
      throw RepriseException.cannot("make " + commands.folder(), failure);
    }
    if (revisions.build() != null) {
      commands.build(revisions.build(), Repository.abbreviate(commit), ExitCode.REFUSED, control);
      commands = new Commands(commands.folder(), RosOverlay.sourced(commands, control));
    }
  }

  /**
   * This revision's version of the workspace. It shares today's .venv, unless the build made one.
   */
  public synchronized Workspace workspace(Workspace today) {
    Path root = counterpart(Revisions.real(today.root()));
    if (!Files.isDirectory(root.resolve("graphs"))) {
      throw RepriseException.refused(
          "that revision has no " + top.relativize(root.resolve("graphs")));
    }
    Path environment = today.root().resolve(".venv");
    try {
      if (Files.isDirectory(environment)
          && !Files.exists(root.resolve(".venv"), LinkOption.NOFOLLOW_LINKS)) {
        Files.createSymbolicLink(root.resolve(".venv"), environment);
      }
    } catch (IOException failure) {
      throw RepriseException.cannot("link to " + environment, failure);
    }
    return new Workspace(root);
  }

  /** Throws if ROS 2 would find today's build of one of the repository's packages. */
  public void requireOwnRosPackages() {
    RosOverlay.requireOwnBuild(top, commands.variables(), revisions.build() != null);
  }

  /**
   * The words of a ROS 2 command, such that a file of the working tree is this revision's. One that
   * the revision lacks stays as it is.
   */
  public List<String> ownFiles(List<String> words) {
    return words.stream()
        .map(
            word -> {
              int start = word.contains(":=") ? word.indexOf(":=") + 2 : 0;
              File file = new File(word.substring(start));
              if (!file.isFile()) {
                return word;
              }
              Path today = Revisions.real(file.toPath());
              return word.substring(0, start)
                  + (Files.exists(counterpart(today)) ? counterpart(today) : today);
            })
        .toList();
  }

  /** Runs Reprise in this revision's version of the current folder. */
  public Commands.Ended reprise(List<String> arguments, RunControl control) {
    return commands.run(
        Stream.concat(revisions.reprise().stream(), arguments.stream()).toList(), control);
  }

  @Override
  public void close() {
    scratch.close();
  }

  private Path counterpart(Path today) {
    Path from = revisions.repository().top();
    return today.startsWith(from) ? top.resolve(from.relativize(today)) : today;
  }

  /** Search paths that lead into the working tree lead into this one instead. */
  private Map<String, String> variables() {
    Map<String, String> variables = new HashMap<>(System.getenv());
    CommitFiles.GIT_VARIABLES.forEach(variables::remove);
    WorkingTree today = new WorkingTree(revisions.repository().top());
    variables.replaceAll(
        (name, value) ->
            !name.endsWith("PATH")
                ? value
                : Stream.of(value.split(File.pathSeparator, -1))
                    .map(
                        entry -> {
                          File file = new File(entry);
                          Path real =
                              file.isAbsolute() && file.exists()
                                  ? Revisions.real(file.toPath())
                                  : null;
                          return real != null && today.holds(real)
                              ? counterpart(real).toString()
                              : entry;
                        })
                    .collect(joining(File.pathSeparator)));
    if (!top.startsWith(today.top())) {
      variables.put(WorkingTree.VARIABLE, today.top().toString());
    }
    return variables;
  }
}

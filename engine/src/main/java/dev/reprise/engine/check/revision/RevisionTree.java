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
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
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
    commands = new Commands(counterpart(revisions.here()), Map.of());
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
    commands = new Commands(commands.folder(), variables(System.getenv()));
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

  /** Builds the working tree. This revision's nodes may then run no file which that has written. */
  void buildToday(RunControl control) {
    if (revisions.build() != null) {
      Instant start = Instant.now();
      revisions.buildToday(control);
      Map<String, String> variables = new HashMap<>(commands.variables());
      variables.put(WorkingTree.BUILD_TIME_VARIABLE, start + "/" + Instant.now());
      commands = new Commands(commands.folder(), variables);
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
   * The words of a ROS 2 command, such that a file or folder of the working tree is this
   * revision's, also after {@code name:=} or {@code --flag=}. One that the revision lacks stays as
   * it is.
   */
  public List<String> ownFiles(List<String> words) {
    return words.stream()
        .map(
            word -> {
              int start = new File(word).exists() ? 0 : word.indexOf('=') + 1;
              File file = new File(word.substring(start));
              // A package may have the name of a folder.
              if (!file.isFile() && !(file.isAbsolute() && file.isDirectory())) {
                return word;
              }
              Path today = Revisions.real(file.toPath());
              if (file.isDirectory()) {
                return word.substring(0, start) + ownIfCommitted(word.substring(start));
              }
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

  /** Paths that lead into the working tree lead into this one instead. */
  Map<String, String> variables(Map<String, String> inherited) {
    Map<String, String> variables = new HashMap<>(inherited);
    CommitFiles.GIT_VARIABLES.forEach(variables::remove);
    variables.replaceAll(
        (name, value) ->
            name.endsWith("PATH")
                ? Stream.of(value.split(File.pathSeparator, -1))
                    .map(entry -> own(entry).orElse(entry))
                    .collect(joining(File.pathSeparator))
                : name.equals("HOME") ? value : ownIfCommitted(value));
    Path today = revisions.repository().top();
    if (!top.startsWith(today)) {
      variables.put(WorkingTree.VARIABLE, today.toString());
    }
    return variables;
  }

  private String ownIfCommitted(String path) {
    return own(path).filter(own -> new File(own).exists()).orElse(path);
  }

  /** Empty unless the text is an absolute path into the working tree. It need not exist yet. */
  private Optional<String> own(String text) {
    File file = new File(text);
    File existing = file;
    while (existing != null && !existing.exists()) {
      existing = existing.getParentFile();
    }
    if (existing == null || !file.isAbsolute()) {
      return Optional.empty();
    }
    Path real = Revisions.real(existing.toPath());
    return new WorkingTree(revisions.repository().top()).holds(real)
        ? Optional.of(
            counterpart(real)
                + file.getPath().substring(existing.getPath().length())
                + (text.endsWith("/") ? "/" : ""))
        : Optional.empty();
  }
}

package dev.reprise.engine.workspace.git;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.files.SourceFiles;
import dev.reprise.engine.base.text.Phrases;
import dev.reprise.engine.workspace.Workspace;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What git says has changed in one node's code since a recording was made.
 *
 * @param note why the lines are missing or may mislead, or empty
 */
public record CodeDiff(List<FileDiff> files, String note) {
  private static final int MAX_FILES = 10;
  private static final int MAX_LINES = 2000;
  private static final long MAX_FILE_BYTES = 1 << 20;
  private static final Pattern HUNK = Pattern.compile("@@ -\\S+ \\+(\\d{1,9})");

  public enum Kind {
    CONTEXT,
    REMOVED,
    ADDED
  }

  /**
   * @param number in today's file; for a removed line, that of the line which follows it
   */
  public record Line(Kind kind, int number, String text) {}

  /**
   * @param name the path from the workspace
   * @param lines empty for a file that is new to git, binary or huge, and where git cannot tell
   */
  public record FileDiff(String name, List<Line> lines) {}

  /**
   * Runs git. The names may come from a recording, and only pick among the workspace's files and
   * those that git lists as edited in its repository.
   *
   * @param otherFiles those outside the node's folder that are known to have changed
   */
  public static CodeDiff since(
      @Nullable Revision recorded, Workspace workspace, String nodeType, List<String> otherFiles) {
    List<String> paths = new ArrayList<>();
    if (workspace.nodeTypes().contains(nodeType)) {
      paths.add("nodes/" + nodeType);
    }
    otherFiles.stream().filter(name -> workspace.fileInside(name).isPresent()).forEach(paths::add);
    if (paths.isEmpty()) {
      return new CodeDiff(List.of(), "That code is not in the workspace.");
    }
    if (recorded == null) {
      return withoutLines(
          workspace, paths, "No diff: the recording was not made in a git repository.");
    }
    List<String> edited =
        git(
                workspace,
                paths,
                "diff",
                "--name-only",
                "-z",
                "--relative",
                "--no-renames",
                recorded.commit())
            .orElse(null);
    if (edited == null) {
      return withoutLines(workspace, paths, "No diff: git does not have the recorded commit here.");
    }
    List<String> names =
        Stream.of(
                edited.stream(),
                editedOutside(workspace, recorded).filter(otherFiles::contains),
                git(workspace, paths, "ls-files", "-z", "--others", "--exclude-standard").stream()
                    .flatMap(List::stream)
                    .filter(name -> !name.endsWith(".pyc")))
            .flatMap(some -> some)
            .toList();
    if (names.isEmpty()) {
      return withoutLines(
          workspace, paths, "No diff: git shows no edit since the recorded commit.");
    }
    return new CodeDiff(
        names.stream()
            .limit(MAX_FILES)
            .map(name -> new FileDiff(name, lines(workspace, recorded, name)))
            .toList(),
        Phrases.join(
            " ",
            names.size() > MAX_FILES
                ? "Only " + MAX_FILES + " of " + names.size() + " files are shown."
                : "",
            recorded.modified()
                ? "The recording was made with uncommitted edits, which may be among these."
                : ""));
  }

  /** The repository's edited files beside the workspace, by their paths from it. */
  private static Stream<String> editedOutside(Workspace workspace, Revision recorded) {
    Path prefix =
        Path.of(
            String.join(
                "", Git.ask(workspace.root(), "rev-parse", "--show-prefix").orElse(List.of())));
    return git(workspace, List.of(), "diff", "--name-only", "-z", "--no-renames", recorded.commit())
        .stream()
        .flatMap(List::stream)
        .map(name -> prefix.relativize(Path.of(name)).toString().replace(File.separatorChar, '/'))
        .filter(name -> name.startsWith("../"));
  }

  private static CodeDiff withoutLines(Workspace workspace, List<String> paths, String why) {
    List<FileDiff> files = new ArrayList<>();
    for (String path : paths) {
      try {
        for (Path file : SourceFiles.in(workspace.root().resolve(path))) {
          files.add(new FileDiff(workspace.root().relativize(file).toString(), List.of()));
        }
      } catch (IOException failure) {
        throw RepriseException.cannot("list " + path, failure);
      }
    }
    return new CodeDiff(files.stream().limit(MAX_FILES).toList(), why);
  }

  private static List<Line> lines(Workspace workspace, Revision recorded, String name) {
    if (workspace.root().resolve(name).toFile().length() > MAX_FILE_BYTES) {
      return List.of();
    }
    List<Line> lines = new ArrayList<>();
    int number = -1;
    for (String line :
        git(
                workspace,
                List.of(name),
                "diff",
                "--no-ext-diff",
                "--no-textconv",
                "--no-color",
                "--unified=3",
                recorded.commit())
            .orElse(List.of())) {
      Matcher hunk = HUNK.matcher(line);
      if (hunk.lookingAt()) {
        number = Integer.parseInt(hunk.group(1));
      } else if (number >= 0 && line.startsWith("-")) {
        lines.add(new Line(Kind.REMOVED, number, line.substring(1)));
      } else if (number >= 0 && (line.startsWith("+") || line.startsWith(" "))) {
        lines.add(
            new Line(
                line.startsWith("+") ? Kind.ADDED : Kind.CONTEXT, number++, line.substring(1)));
      }
    }
    return lines.stream().limit(MAX_LINES).toList();
  }

  private static Optional<List<String>> git(
      Workspace workspace, List<String> paths, String... arguments) {
    return Git.ask(
        workspace.root(),
        Stream.of(
                List.of("--literal-pathspecs", "-c", "diff.suppressBlankEmpty=false"),
                List.of(arguments),
                List.of("--"),
                paths)
            .flatMap(List::stream)
            .toArray(String[]::new));
  }
}

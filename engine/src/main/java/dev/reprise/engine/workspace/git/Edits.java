package dev.reprise.engine.workspace.git;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.toSet;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The files and lines of the working tree that differ from one commit. Paths have no links. */
public final class Edits {
  private static final Pattern HUNK = Pattern.compile("@@ -\\S+ \\+(\\d{1,9})(?:,(\\d{1,9}))? @@");

  private final Workspace workspace;
  private final String commit;
  private final Set<Path> edited;
  private final Set<Path> untracked;
  private final Map<Path, List<Integer>> linesByFile = new HashMap<>();

  private Edits(Workspace workspace, String commit, Set<Path> edited, Set<Path> untracked) {
    this.workspace = workspace;
    this.commit = commit;
    this.edited = edited;
    this.untracked = untracked;
  }

  /** Empty without git, a repository, or that commit. */
  public static Optional<Edits> since(Workspace workspace, String commit) {
    Path top = top(workspace);
    return files(workspace, top, "diff", "--name-only", "-z", "--no-renames", commit, "--")
        .flatMap(
            edited ->
                files(
                        workspace,
                        top,
                        "ls-files",
                        "-z",
                        "-o",
                        "--exclude-standard",
                        "--full-name",
                        ":/")
                    .map(untracked -> new Edits(workspace, commit, edited, untracked)));
  }

  /** Of the workspace's repository, or else the workspace itself. */
  public static Path top(Workspace workspace) {
    try {
      return Repository.find(workspace.root())
          .map(Repository::top)
          .orElse(workspace.root())
          .toRealPath();
    } catch (IOException failure) {
      throw RepriseException.cannot("read " + workspace.root(), failure);
    }
  }

  /** The commit that last changed the file, if the workspace's repository has it. */
  public static Optional<String> lastCommitOf(Workspace workspace, Path file) {
    return Repository.find(workspace.root()).flatMap(found -> found.lastChange(file, "HEAD"));
  }

  /** Those that were edited, added or removed. */
  public Stream<Path> files() {
    return Stream.concat(edited.stream(), untracked.stream());
  }

  /** From 1, in today's file. The line that follows removed ones stands for them. */
  public List<Integer> lines(Path file) {
    return linesByFile.computeIfAbsent(file, this::readLines);
  }

  private List<Integer> readLines(Path file) {
    if (!edited.contains(file) && !untracked.contains(file)) {
      return List.of();
    }
    Optional<List<String>> diff =
        untracked.contains(file)
            ? Optional.empty()
            : Git.ask(
                workspace.root(),
                "--literal-pathspecs",
                "diff",
                "--no-ext-diff",
                "--no-textconv",
                "--no-color",
                "--text",
                "--unified=0",
                "--inter-hunk-context=0",
                commit,
                "--",
                file.toString());
    return diff.map(Edits::inHunks).orElseGet(() -> everyLine(file));
  }

  private static List<Integer> inHunks(List<String> diff) {
    return diff.stream()
        .map(HUNK::matcher)
        .filter(Matcher::lookingAt)
        .flatMapToInt(
            hunk -> {
              int first = Integer.parseInt(hunk.group(1));
              int count = hunk.group(2) == null ? 1 : Integer.parseInt(hunk.group(2));
              return count == 0 ? IntStream.of(first + 1) : IntStream.range(first, first + count);
            })
        .boxed()
        .toList();
  }

  private static List<Integer> everyLine(Path file) {
    try {
      return IntStream.rangeClosed(1, Files.readAllLines(file, ISO_8859_1).size()).boxed().toList();
    } catch (IOException failure) {
      throw RepriseException.cannot("read " + file, failure);
    }
  }

  private static Optional<Set<Path>> files(Workspace workspace, Path top, String... arguments) {
    return Git.ask(
            workspace.root(),
            Stream.concat(Stream.of("-c", "diff.relative=false"), Stream.of(arguments))
                .toArray(String[]::new))
        .map(
            names ->
                names.stream()
                    .filter(name -> !name.endsWith(".pyc"))
                    .map(top::resolve)
                    .collect(toSet()));
  }
}

package dev.reprise.engine.workspace.git;

import dev.reprise.engine.base.RepriseException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A repository's history. Nothing here changes it. Commits are full hashes.
 *
 * @param top of the user's working tree, with links followed
 */
public record Repository(Path top, Path gitFolder) {
  private static final int SHORT_HASH = 10;

  /** The one that holds the folder. */
  public static Repository of(Path folder) {
    return find(folder)
        .orElseThrow(
            () ->
                RepriseException.refused(
                    folder.toAbsolutePath()
                        + " is in no git repository, or git is not installed, so there is no other"
                        + " revision to run"));
  }

  static Optional<Repository> find(Path folder) {
    return Git.ask(folder.toAbsolutePath(), "rev-parse", "--show-toplevel", "--absolute-git-dir")
        .filter(lines -> lines.size() == 2)
        .map(lines -> new Repository(Path.of(lines.get(0)), Path.of(lines.get(1))));
  }

  public static String abbreviate(String commit) {
    return commit.substring(0, SHORT_HASH);
  }

  /**
   * The commit that a user's text names. As for {@code git diff}, {@code main...} is where the
   * current branch left main.
   */
  public String resolve(String revision) {
    int dots = revision.indexOf("...");
    if (dots > 0) {
      String other = revision.substring(dots + 3);
      return mergeBase(
              resolve(revision.substring(0, dots)), resolve(other.isEmpty() ? "HEAD" : other))
          .orElseThrow(
              () ->
                  RepriseException.refused(
                      "the two sides of '" + revision + "' share no commit" + shallowAdvice()));
    }
    if (revision.contains("..") && commit(revision).isEmpty()) {
      throw RepriseException.refused(
          "'"
              + revision
              + "' is a range. Name one commit, such as main, or main... for where this branch left"
              + " it");
    }
    return commit(revision)
        .orElseThrow(
            () ->
                RepriseException.refused(
                    "git knows no commit '"
                        + revision
                        + "' in "
                        + top
                        + (commit("origin/" + revision).isPresent()
                            ? ". Did you mean origin/" + revision + "?"
                            : shallowAdvice())));
  }

  /** Empty if this clone has none of that name. */
  public Optional<String> commit(String revision) {
    return revision.startsWith("-") || revision.startsWith("^")
        ? Optional.empty()
        : first("rev-parse", "--verify", "--quiet", revision)
            .flatMap(object -> first("rev-parse", "--verify", "--quiet", object + "^{commit}"));
  }

  /** A sentence to append to a message about missing history; empty for a whole clone. */
  public String shallowAdvice() {
    return first("rev-parse", "--is-shallow-repository").equals(Optional.of("true"))
        ? ". This clone is shallow: run `git fetch --unshallow`"
        : "";
  }

  public Optional<String> mergeBase(String one, String other) {
    return first("merge-base", one, other);
  }

  public List<String> parents(String commit) {
    return lines("rev-parse", commit + "^@");
  }

  /**
   * A line of descent, from the ancestor to the descendant with both included. At a merge it
   * follows the first parent that leads to the ancestor.
   */
  public List<String> line(String ancestor, String descendant) {
    Map<String, List<String>> parents = new HashMap<>();
    for (String entry :
        lines("rev-list", "--ancestry-path", "--parents", ancestor + ".." + descendant, "--")) {
      List<String> commits = List.of(entry.split(" ", 0));
      parents.put(commits.getFirst(), commits.subList(1, commits.size()));
    }
    List<String> line = new ArrayList<>(List.of(descendant));
    while (!line.getLast().equals(ancestor)) {
      line.add(
          parents.getOrDefault(line.getLast(), List.of()).stream()
              .filter(parent -> parent.equals(ancestor) || parents.containsKey(parent))
              .findFirst()
              .orElseThrow(
                  () ->
                      RepriseException.refused(
                          "git cannot list the commits from "
                              + ancestor
                              + " to "
                              + descendant
                              + shallowAdvice())));
    }
    return line.reversed();
  }

  /** The newest commit, up to the given one, that changed the file. */
  public Optional<String> lastChange(Path file, String commit) {
    return first(
        "--literal-pathspecs",
        "rev-list",
        "--max-count=1",
        commit,
        "--",
        file.toAbsolutePath().normalize().toString());
  }

  /** Its short hash and its subject. */
  public String describe(String commit) {
    return abbreviate(commit)
        + " "
        + first(
                "log",
                "--no-show-signature",
                "--encoding=UTF-8",
                "--max-count=1",
                "--format=%s",
                commit,
                "--")
            .orElse("");
  }

  /** Whether the working tree differs from HEAD, recordings and reports aside. */
  public boolean isModified() {
    return Checkout.isModified(top);
  }

  /** Where git keeps one of its own files, which may be shared among worktrees. */
  Path gitPath(String name) {
    return top.resolve(
        first("rev-parse", "--git-path", name).orElse(gitFolder.resolve(name).toString()));
  }

  Optional<String> first(String... arguments) {
    return lines(arguments).stream().findFirst();
  }

  /** Empty if the command fails. */
  List<String> lines(String... arguments) {
    return Git.ask(
            top,
            Stream.concat(
                    Stream.of("--git-dir=" + gitFolder, "--work-tree=" + top), Stream.of(arguments))
                .toArray(String[]::new))
        .orElse(List.of());
  }
}

package dev.reprise.engine.workspace.git;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Compares the files below a folder with what git has. Outside a repository, nothing is listed. */
public final class Checkout {
  private static final Pattern RECORDING =
      Pattern.compile("(?is).*\\.(mcap|db3|bag|rdl)([.-].*)?|(.*/)?metadata\\.yaml");
  private static final Pattern OUTPUT =
      Pattern.compile("(?is).*\\.(html|md|log|pyc|replay)|(.*/)?\\.(reprise|venv)/.*");
  private static final Pattern REPORT_START = Pattern.compile("^\\{\\s*\"passed\"|<testsuites?\\b");
  private static final int REPORT_HEAD_BYTES = 128;
  private static final String SUBMODULE = "160000";

  private Checkout() {}

  public static Set<Path> ignoredFiles(Path folder) {
    return Git.ask(folder, "ls-files", "-z", "--others", "--ignored", "--exclude-standard").stream()
        .flatMap(List::stream)
        .map(folder::resolve)
        .collect(toSet());
  }

  /**
   * The real paths of the files that are new or differ since the last commit that changed this one.
   * Empty unless the file is as it was committed. A shallow clone knows only its own commits.
   */
  public static Optional<Set<Path>> changedSinceCommitOf(Path file) throws IOException {
    Path real = file.toRealPath();
    Path folder = real.resolveSibling(".");
    String name = ":(literal)" + real.getFileName();
    Optional<String> commit = first(folder, "rev-list", "--max-count=1", "HEAD", "--", name);
    if (commit.isEmpty()
        || first(folder, "status", "--porcelain", "--ignored", "--", name).isPresent()) {
      return Optional.empty();
    }
    return first(folder, "rev-parse", "--show-toplevel")
        .map(Path::of)
        .map(
            top ->
                Stream.of(
                        Git.ask(
                            top, "diff", "-z", "--name-only", "--no-renames", commit.get(), "--"),
                        Git.ask(top, "ls-files", "-z", "--others", "--exclude-standard"))
                    .flatMap(Optional::stream)
                    .flatMap(List::stream)
                    .map(top::resolve)
                    .collect(toSet()));
  }

  private static Optional<String> first(Path folder, String... arguments) {
    return Git.ask(folder, arguments).flatMap(lines -> lines.stream().findFirst());
  }

  /** The submodules that were not fetched, and the files that a sparse checkout left out. */
  public static List<Path> notCheckedOut(Path folder) {
    // Each entry is "TAG MODE OBJECT STAGE", a tab and the path. The tag S means skipped.
    return Git.ask(folder, "ls-files", "-z", "-t", "--stage").stream()
        .flatMap(List::stream)
        .flatMap(
            entry -> {
              String[] parts = entry.split("\t", 2);
              Path path = folder.resolve(parts[1]).normalize();
              boolean absent =
                  entry.startsWith(SUBMODULE, 2)
                      ? isEmpty(path)
                      : entry.startsWith("S") && !Files.exists(path);
              return absent ? Stream.of(path) : Stream.empty();
            })
        .toList();
  }

  /** Whether anything differs from the commit, apart from recordings and new reports and logs. */
  static boolean isModified(Path folder) {
    String prefix =
        String.join("", Git.ask(folder, "rev-parse", "--show-prefix").orElse(List.of()));
    // Each entry is two letters, a space, and the path from the top of the repository.
    return Git.ask(
            folder,
            "status",
            "--porcelain",
            "-z",
            "--untracked-files=all",
            "--no-renames",
            "--",
            ".")
        .map(
            entries ->
                entries.stream()
                    .anyMatch(
                        entry -> {
                          String path =
                              entry.substring(Math.min(entry.length(), 3 + prefix.length()));
                          return !RECORDING.matcher(path).matches()
                              && !(entry.startsWith("??") && isOutput(folder, path));
                        }))
        .orElse(true);
  }

  private static boolean isOutput(Path folder, String path) {
    if (!path.endsWith(".json") && !path.endsWith(".xml")) {
      return OUTPUT.matcher(path).matches();
    }
    try (InputStream content = Files.newInputStream(folder.resolve(path))) {
      return REPORT_START.matcher(new String(content.readNBytes(REPORT_HEAD_BYTES), UTF_8)).find();
    } catch (IOException unreadable) {
      return false;
    }
  }

  private static boolean isEmpty(Path folder) {
    String[] names = folder.toFile().list();
    return names == null || names.length == 0;
  }
}

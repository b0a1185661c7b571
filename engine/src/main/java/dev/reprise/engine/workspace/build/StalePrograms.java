package dev.reprise.engine.workspace.build;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.files.ContentHash;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.base.process.Programs;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.engine.workspace.git.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Refuses a {@code command:} node that has no build, if its program is older than its sources. The
 * evidence is, in this order: contents that ran together before, git's history, and file times.
 */
record StalePrograms(BuildCache cache, NodeSettings node) {
  /** A copy or a checkout writes all its files within about this time, in any order. */
  private static final Duration COPY_TIME = Duration.ofSeconds(1);

  private static final int MAX_NAMED_FILES = 3;

  /**
   * @param recorded {@link NodeCode#compiledFrom} of the baseline, if there is one
   * @return today's {@link NodeCode#compiledFrom}
   * @throws RepriseException if the program is stale
   */
  Map<String, String> check(Map<String, String> recorded) throws IOException {
    List<Path> sources = NodeFiles.of(node).stream().filter(this::isSource).toList();
    List<Path> programs = sources.isEmpty() ? List.of() : programs(node);
    if (programs.isEmpty()) {
      return Map.of();
    }
    Path program = newest(programs);
    String programHash = hash(programs);
    String sourcesHash = hash(sources);
    // The lines are the program's hash, the sources' hash, and the program's path and time.
    Path noteFile = cache.writable("nodes/" + node.type() + ".last-run");
    List<String> note = Files.exists(noteFile) ? Files.readAllLines(noteFile) : List.of();
    List<String> today =
        List.of(programHash, sourcesHash, program.toString(), time(program).toString());
    boolean noted = note.size() == today.size() && note.getFirst().equals(programHash);
    boolean ranTogether =
        (noted && note.get(1).equals(sourcesHash)) || sourcesHash.equals(recorded.get(programHash));
    // An edited comment can compile to the same bytes.
    boolean rebuiltHere =
        noted
            && note.get(2).equals(today.get(2))
            && !note.get(3).equals(today.get(3))
            && after(time(program), sources).isEmpty();
    if (!ranTogether && !rebuiltHere) {
      Optional<Set<Path>> changed = Checkout.changedSinceCommitOf(program);
      List<Path> newer =
          changed.isPresent() ? among(changed.get(), sources) : after(time(program), sources);
      if (!newer.isEmpty()) {
        throw refusal(program, names(newer) + " changed after it was built");
      }
      boolean builtLater =
          changed.isEmpty() && after(time(program).minus(COPY_TIME), sources).isEmpty();
      if ((noted && note.get(2).equals(today.get(2)))
          || ((noted || recorded.containsKey(programHash)) && !builtLater)) {
        throw refusal(program, "its sources have changed since it last ran, and it has not");
      }
    }
    if (!note.equals(today)) {
      OutputFiles.replace(noteFile, String.join("\n", today).getBytes(UTF_8));
    }
    return Map.of(programHash, sourcesHash);
  }

  /**
   * The compiled files that the command runs: those that it names, or else those in the node's
   * folder, which a script may start, or else a program on PATH that is given no script.
   */
  static List<Path> programs(NodeSettings node) throws IOException {
    List<Path> named = node.pathsInCommand().stream().filter(BuildProducts::isCompiled).toList();
    List<Path> own = named.stream().filter(file -> !isSystemFile(file)).toList();
    if (!own.isEmpty() || node.command().isEmpty()) {
      return own;
    }
    List<Path> inFolder =
        SourceFiles.in(node.folder()).stream().filter(BuildProducts::isCompiled).toList();
    if (!inFolder.isEmpty()
        || !node.command().stream().skip(1).allMatch(word -> word.startsWith("-"))) {
      return inFolder;
    }
    return Programs.find(node.command().getFirst(), node.folder())
        .filter(BuildProducts::isCompiled)
        .stream()
        .toList();
  }

  private static boolean isSystemFile(Path file) {
    return file.startsWith("/usr/bin") || file.startsWith("/bin");
  }

  /** Not one that the command itself compiles, as `java Main.java` does, nor a generated one. */
  private boolean isSource(Path file) {
    if (!NodeFiles.isCompiledSource(file) || node.pathsInCommand().contains(file)) {
      return false;
    }
    for (Path folder = file.getParent();
        folder != null && folder.startsWith(node.folder()) && !folder.equals(node.folder());
        folder = folder.getParent()) {
      if (BuildProducts.contains(folder)) {
        return false;
      }
    }
    return true;
  }

  private RepriseException refusal(Path program, String why) {
    return RepriseException.refused(
        "node '%s' would run the stale program %s: %s. Build it again, or give %s a command that Reprise runs before each replay, such as `build: make`"
            .formatted(node.type(), Workspace.forDisplay(program), why, node.fileForDisplay()));
  }

  private String hash(List<Path> files) throws IOException {
    ContentHash hash = new ContentHash();
    for (Path file : files) {
      hash.add(CodeFiles.hash(file));
    }
    return hash.hex();
  }

  private static String names(List<Path> files) {
    return files.stream()
            .limit(MAX_NAMED_FILES)
            .map(file -> Workspace.forDisplay(file).toString())
            .collect(joining(", "))
        + (files.size() > MAX_NAMED_FILES
            ? " and " + (files.size() - MAX_NAMED_FILES) + " more"
            : "");
  }

  private static List<Path> among(Set<Path> realPaths, List<Path> files) throws IOException {
    List<Path> found = new ArrayList<>();
    for (Path file : files) {
      if (realPaths.contains(file.toRealPath())) {
        found.add(file);
      }
    }
    return found;
  }

  private static List<Path> after(Instant moment, List<Path> files) throws IOException {
    List<Path> later = new ArrayList<>();
    for (Path file : files) {
      if (time(file).isAfter(moment)) {
        later.add(file);
      }
    }
    return later;
  }

  private static Path newest(List<Path> files) throws IOException {
    Path newest = files.getFirst();
    for (Path file : files) {
      newest = time(file).isAfter(time(newest)) ? file : newest;
    }
    return newest;
  }

  private static Instant time(Path file) throws IOException {
    return Files.getLastModifiedTime(file).toInstant();
  }
}
